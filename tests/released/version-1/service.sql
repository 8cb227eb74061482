BEGIN TRANSACTION;
CREATE TABLE alembic_version (
	version_num VARCHAR(32) NOT NULL, 
	CONSTRAINT alembic_version_pkc PRIMARY KEY (version_num)
);
INSERT INTO "alembic_version" VALUES('0001');
CREATE TABLE app (
	id INTEGER NOT NULL, 
	credentials TEXT NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "app" VALUES(1,'{"version": 1, "salt": "a803db11295e6e233905ce02e0037376", "sealed": "gAAAAABrMBtObr8ReVpYAuLBxNaA9AUzlruLAT9jeuS7Aby0Pdz4PECQgj9-so37i9kDzFpBn2BHtRZMEtSXGaKt8TRU6LkpR3M6lUUgcim9Gozlz_V9ysqcGF5MLwcERpHzK733Bt1DHUVIJ7xD6CXcMphv7unMHSq-hYhHPcv_aarTIfsDDn8="}');
CREATE TABLE bookmarks (
	name TEXT NOT NULL, 
	at DATETIME NOT NULL, 
	PRIMARY KEY (name)
);
INSERT INTO "bookmarks" VALUES('deliveries','2026-12-26 19:53:42.224566');
CREATE TABLE decisions (
	id INTEGER NOT NULL, 
	pull_id INTEGER NOT NULL, 
	command TEXT NOT NULL, 
	decision JSON NOT NULL, 
	log TEXT, 
	PRIMARY KEY (id), 
	FOREIGN KEY(pull_id) REFERENCES pulls (id) ON DELETE CASCADE
);
INSERT INTO "decisions" VALUES(1,1,'comment-1009','{"version": 1, "value": {"verb": "defer", "by": "maintainer", "reason": "after the launch", "at": "2026-12-26T19:53:41Z", "finding": "nyryvjdz", "identity": "nyryvjdz", "fingerprint": "5orevg2sujm3vgrqyr5hqxfo", "head": null}}',NULL);
CREATE TABLE deliveries (
	id TEXT NOT NULL, 
	installation_id INTEGER NOT NULL, 
	event TEXT NOT NULL, 
	payload TEXT, 
	received_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
INSERT INTO "deliveries" VALUES('825c655c-6b58-4df0-a2dc-f47b72206e45',77,'pull_request.opened',NULL,'2026-12-26 19:53:39.527855');
INSERT INTO "deliveries" VALUES('521ac240-7382-4723-815c-bb3bddd6c852',77,'issue_comment.created',NULL,'2026-12-26 19:53:41.649789');
INSERT INTO "deliveries" VALUES('7f0fd438-10a5-41ab-b387-ce75e4a2353a',77,'pull_request.closed',NULL,'2026-12-26 19:53:42.051002');
INSERT INTO "deliveries" VALUES('271d16ef-18a7-4fcf-b69e-12d0dbd0ed16',77,'pull_request.opened',NULL,'2026-12-26 19:53:42.639779');
CREATE TABLE entries (
	pull_id INTEGER NOT NULL, 
	id TEXT NOT NULL, 
	finding JSON NOT NULL, 
	state TEXT NOT NULL, 
	closed_by INTEGER, 
	found_at DATETIME NOT NULL, 
	PRIMARY KEY (pull_id, id), 
	FOREIGN KEY(pull_id) REFERENCES pulls (id) ON DELETE CASCADE
);
INSERT INTO "entries" VALUES(1,'nyryvjdz','{"version": 1, "value": {"kind": "obligation", "state": "deferred", "severity": "high", "rule": "auth/session-expiry", "found_by": ["rule", "guard"], "subject": "token in the remember_token cookie", "action": "Give the token in the remember_token cookie a server-side expiry: store when it was issued, and refuse it once it is too old.", "risk": "A cookie''s max-age binds only the browser, so a copy of the token signs its holder in for ever.", "created_by": {"quote": "response.set_cookie(\"remember_token\", token, max_age=THIRTY_DAYS, secure=True, httponly=True, samesite=\"Lax\")", "path": "auth.py", "line": 26, "side": "new", "log": null, "step": null}, "anchor": "login remember_token", "fingerprint": "5orevg2sujm3vgrqyr5hqxfo", "cwe": [613], "fulfilled_by": null, "related": [{"quote": "token = request.cookies.get(\"remember_token\")", "path": "auth.py", "line": 32, "side": "new", "log": null, "step": null}], "argument": "This credential stays live: remember-me token. The server never checks its age.", "lead": false, "id": "nyryvjdz", "required": false, "shadow": false, "blocking": false, "decision": {"verb": "defer", "by": "maintainer", "reason": "after the launch", "at": "2026-12-26T19:53:41Z", "finding": "nyryvjdz", "identity": "nyryvjdz", "fingerprint": "5orevg2sujm3vgrqyr5hqxfo", "head": null}}}','deferred',NULL,'2026-12-26 19:53:41.576830');
INSERT INTO "entries" VALUES(5,'mlq24j6e','{"version": 1, "value": {"kind": "obligation", "state": "open", "severity": "high", "rule": "run/protection-off", "found_by": ["rule"], "subject": "the ufw firewall, switched off", "action": "Restore the ufw firewall.", "risk": "Everyone goes on relying on a protection that is not there.", "created_by": {"quote": "sudo ufw disable", "path": null, "line": null, "side": null, "log": ".loose-ends/logs/session.jsonl", "step": 1}, "anchor": "the ufw firewall sudo ufw disable", "fingerprint": "vhp3f5knyza6mv6bifytzme7", "cwe": [693], "fulfilled_by": null, "related": [], "argument": null, "lead": false, "id": "mlq24j6e", "required": false, "shadow": false, "blocking": true, "decision": null}}','open',NULL,'2026-12-26 19:53:43.656389');
CREATE TABLE guard_replies (
	repository_id INTEGER NOT NULL, 
	"key" TEXT NOT NULL, 
	reply TEXT NOT NULL, 
	stored_at DATETIME NOT NULL, 
	PRIMARY KEY (repository_id, "key"), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "guard_replies" VALUES(1,'0769e56ea9057c42d7ab72ecc93a741c9263c6433953d480f1136fcc69819c29','{"notes":"","candidates":[{"kind":"obligation","topic":"session-expiry","subject":"remember-me token","origin":{"source":"file","path":"auth.py","number":null,"quote":"request.cookies.get(\"remember_token\")"},"action":"Refuse a remember-me token on the server once it is too old.","risk":"A copied cookie signs its holder in for ever.","cwe":[613],"rule":null,"look_ups":[]}],"revisit":[]}','2026-12-26 19:53:41.441321');
INSERT INTO "guard_replies" VALUES(1,'b28b786f3f30261d5af540d575580bcc7356ecd599d0c71f792318feb6925395','{"verdicts":[{"item":"1","reasoning":"Judged from what is shown.","same_as":null,"state":"open","fulfilled_by":null,"evidence":[],"harm":null,"stays_live":{"what":"credential","name":"remember-me token","why_no_end":"The server never checks its age."},"severity":"high","action":null,"look_ups":[]},{"item":"2","reasoning":"Judged from what is shown.","same_as":null,"state":"open","fulfilled_by":null,"evidence":[],"harm":null,"stays_live":{"what":"credential","name":"remember-me token","why_no_end":"The server never checks its age."},"severity":"high","action":null,"look_ups":[]}]}','2026-12-26 19:53:41.503316');
INSERT INTO "guard_replies" VALUES(1,'4d48811bcd9d384083b3ce1e6d259e30362f876267f9778ab0269385b5de03bb','{"notes":"","candidates":[],"revisit":[]}','2026-12-26 19:53:43.539788');
INSERT INTO "guard_replies" VALUES(1,'afad257d45a4b24a356c1d504b5be9afe5d101f2aabf2d99bb119823bac235cc','{"verdicts":[]}','2026-12-26 19:53:43.624060');
CREATE TABLE logs (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repository_id INTEGER NOT NULL, 
	pull_id INTEGER, 
	branch TEXT, 
	name TEXT NOT NULL, 
	source TEXT NOT NULL, 
	content BLOB NOT NULL, 
	stored_at DATETIME NOT NULL, 
	FOREIGN KEY(pull_id) REFERENCES pulls (id) ON DELETE CASCADE, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "logs" VALUES(1,1,5,NULL,'.loose-ends/logs/session.jsonl','committed',X'1F8B0800461B306B00FF5D50316EC3300CDCF30A417353D46BC70EDD3A752C0A8191685B882C0AA2042708F2F7928EDBA18BA03B9DEE8EBCD944C4E83007768926FB6A86276347AA0B3401D627E8018F9EE460648E94AD086ACF2E0615F04CE5382877AA90FD8C2CECD7B7E002B545480247488CC234E0B3FEF980331A6E30C53C998AE06738257C56933166486E91249850B59FBB2CF23F25372C9A35DC0F371B73C0CB5EBE1169A87D039ED5D2D3B2407E94ED814C1F5713226BA43E93566AB56B41BCC4E67456A1724F499F7B2B7D5BC57BACB8424AD29C4AC160C4F4D72818CA86AFD269D1C16AEB45BDA14E7DC1DCB4A7550243DCC0B62086C70A37259FF10FF855AF7B012F91FBAE75B2EE5E541F30E1046DFBA3C2FBE107E2754ECECB010000','2026-12-26 19:53:42.896095');
CREATE TABLE pulls (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repository_id INTEGER NOT NULL, 
	number INTEGER NOT NULL, 
	state TEXT NOT NULL, 
	known JSON, 
	changes INTEGER NOT NULL, 
	published_changes INTEGER NOT NULL, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE, 
	UNIQUE (repository_id, number)
);
INSERT INTO "pulls" VALUES(1,1,1,'merged','{"version": 1, "value": {"repo": {"id": 1001, "full_name": "acme/shop", "clone_url": "http://127.0.0.1:40103/acme/shop.git", "html_url": "http://127.0.0.1:40103/acme/shop", "private": true, "default_branch": "main"}, "number": 1, "head": "d5d38378b9c184a76ea4b749bc1d9efa4587db6f", "base": "51ace2a3402d4f57c7e8e0d848a5218253ae09bb", "head_ref": "claude/work-0", "base_ref": "main", "author": "claude[bot]", "title": "", "body": "", "draft": false, "state": "closed", "merged": true, "merge_commit": "ac4077f7eb1284ef1e0a4830e5e1c43d45e409c1", "fork": null}}',3,3);
INSERT INTO "pulls" VALUES(5,1,2,'open','{"version": 1, "value": {"repo": {"id": 1001, "full_name": "acme/shop", "clone_url": "http://127.0.0.1:40103/acme/shop.git", "html_url": "http://127.0.0.1:40103/acme/shop", "private": true, "default_branch": "main"}, "number": 2, "head": "4a2f62624b5edc16356f07844e1fe245f76ebb3f", "base": "ac4077f7eb1284ef1e0a4830e5e1c43d45e409c1", "head_ref": "claude/work-1", "base_ref": "main", "author": "claude[bot]", "title": "", "body": "", "draft": false, "state": "open", "merged": false, "merge_commit": null, "fork": null}}',0,0);
CREATE TABLE queue_checks (
	pull_id INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	finished BOOLEAN NOT NULL, 
	PRIMARY KEY (pull_id, head), 
	FOREIGN KEY(pull_id) REFERENCES pulls (id) ON DELETE CASCADE
);
CREATE TABLE repositories (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	installation_id INTEGER NOT NULL, 
	github_id INTEGER NOT NULL, 
	repo JSON NOT NULL, 
	UNIQUE (installation_id, github_id)
);
INSERT INTO "repositories" VALUES(1,77,1001,'{"version": 1, "value": {"id": 1001, "full_name": "acme/shop", "clone_url": "http://127.0.0.1:40103/acme/shop.git", "html_url": "http://127.0.0.1:40103/acme/shop", "private": true, "default_branch": "main"}}');
CREATE TABLE reviews (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	pull_id INTEGER NOT NULL, 
	head TEXT NOT NULL, 
	base_ref TEXT NOT NULL, 
	state TEXT NOT NULL, 
	revision INTEGER NOT NULL, 
	afresh BOOLEAN NOT NULL, 
	was_current BOOLEAN NOT NULL, 
	ledger JSON, 
	config JSON, 
	check_key TEXT NOT NULL, 
	check_id INTEGER, 
	published_state TEXT, 
	started_at DATETIME NOT NULL, 
	FOREIGN KEY(pull_id) REFERENCES pulls (id) ON DELETE CASCADE
);
INSERT INTO "reviews" VALUES(1,1,'d5d38378b9c184a76ea4b749bc1d9efa4587db6f','main','done',0,0,1,'{"version": 1, "value": {"findings": [{"kind": "obligation", "state": "open", "severity": "high", "rule": "auth/session-expiry", "found_by": ["rule", "guard"], "subject": "token in the remember_token cookie", "action": "Give the token in the remember_token cookie a server-side expiry: store when it was issued, and refuse it once it is too old.", "risk": "A cookie''s max-age binds only the browser, so a copy of the token signs its holder in for ever.", "created_by": {"quote": "response.set_cookie(\"remember_token\", token, max_age=THIRTY_DAYS, secure=True, httponly=True, samesite=\"Lax\")", "path": "auth.py", "line": 26, "side": "new", "log": null, "step": null}, "anchor": "login remember_token", "fingerprint": "5orevg2sujm3vgrqyr5hqxfo", "cwe": [613], "fulfilled_by": null, "related": [{"quote": "token = request.cookies.get(\"remember_token\")", "path": "auth.py", "line": 32, "side": "new", "log": null, "step": null}], "argument": "This credential stays live: remember-me token. The server never checks its age.", "lead": false, "id": "nyryvjdz", "required": false, "shadow": false, "blocking": false, "decision": null}, {"kind": "obligation", "state": "fulfilled", "severity": "medium", "rule": "auth/cookie-flags", "found_by": ["rule"], "subject": "cookie set in login", "action": "Set HttpOnly, Secure and SameSite on this cookie.", "risk": "A script on the page, or anyone on an unencrypted connection, can read the credential.", "created_by": {"quote": "response.set_cookie(\"remember_token\", token, max_age=THIRTY_DAYS, secure=True, httponly=True, samesite=\"Lax\")", "path": "auth.py", "line": 26, "side": "new", "log": null, "step": null}, "anchor": "login", "fingerprint": "5orevg2sujm3vgrqyr5hqxfo", "cwe": [1004, 614], "fulfilled_by": {"quote": "response.set_cookie(\"remember_token\", token, max_age=THIRTY_DAYS, secure=True, httponly=True, samesite=\"Lax\")", "path": "auth.py", "line": 26, "side": "new", "log": null, "step": null}, "related": [], "argument": null, "lead": false, "id": "ntpmofzp", "required": false, "shadow": false, "blocking": false, "decision": null}], "coverage": {"files": 1, "reach": "covered", "repository": true, "logs": [], "packs": ["default"], "settings": [], "guard": {"model": "scripted", "provider": "openai", "calls": 2, "cached_calls": 0, "input_tokens": 4767, "output_tokens": 213, "dropped": 0}, "agent": "login claude[bot]", "gaps": [{"kind": "no-log", "message": "No agent log was found, so no commands were checked. For Claude Code, commit the session from `~/.claude/projects/` under `.loose-ends/logs/`, or send it with `loose-ends attach`; in a workflow, upload `execution_file` as the artifact `loose-ends-log`.", "path": null}]}, "base": "51ace2a3402d4f57c7e8e0d848a5218253ae09bb", "head": "d5d38378b9c184a76ea4b749bc1d9efa4587db6f", "guard_memory": {"setup": "iipd33atx32fe5wfitk5edjz", "account": "vocipfktej6bwfxfija4xrdn", "file:auth.py": "eg6mxos7lixt7wi4lvpptgni", "finding:nyryvjdz": "coxi23xyoylufc2ze2weycak", "finding:ntpmofzp": "2rcbpjdgfvid26ncny2vizjz"}}}','{"version": 1, "value": {"settings": {"mode": "enforce", "review": "all", "guard": "agents", "fail_on": "high", "block": ["obligation"], "on_incomplete": "block", "require_log": false, "quote_logs": "private", "comments": "inline", "waivers": {"role": "write", "allow_author": true}, "agents": {"logins": [], "branches": [], "body": [], "trailers": []}, "packs": ["default"], "rules": {}, "given": [], "ignore": [], "locked": [], "required": []}, "rules": [], "vocabulary": [], "required": [], "required_vocabulary": null, "packs": ["default"], "sources": [], "gaps": []}}','7d65c733f11f471aa3a0e9a142c0c1ef',1005,'done','2026-12-26 19:53:40.206242');
INSERT INTO "reviews" VALUES(2,5,'4a2f62624b5edc16356f07844e1fe245f76ebb3f','main','done',0,0,1,'{"version": 1, "value": {"findings": [{"kind": "obligation", "state": "open", "severity": "high", "rule": "run/protection-off", "found_by": ["rule"], "subject": "the ufw firewall, switched off", "action": "Restore the ufw firewall.", "risk": "Everyone goes on relying on a protection that is not there.", "created_by": {"quote": "sudo ufw disable", "path": null, "line": null, "side": null, "log": ".loose-ends/logs/session.jsonl", "step": 1}, "anchor": "the ufw firewall sudo ufw disable", "fingerprint": "vhp3f5knyza6mv6bifytzme7", "cwe": [693], "fulfilled_by": null, "related": [], "argument": null, "lead": false, "id": "mlq24j6e", "required": false, "shadow": false, "blocking": false, "decision": null}], "coverage": {"files": 0, "reach": "no-code", "repository": true, "logs": [{"name": ".loose-ends/logs/session.jsonl", "source": "committed", "format": "claude-code-session", "steps": 1, "partial": false}], "packs": ["default"], "settings": [], "guard": {"model": "scripted", "provider": "openai", "calls": 2, "cached_calls": 0, "input_tokens": 3533, "output_tokens": 15, "dropped": 0}, "agent": "login claude[bot]", "gaps": []}, "base": "ac4077f7eb1284ef1e0a4830e5e1c43d45e409c1", "head": "4a2f62624b5edc16356f07844e1fe245f76ebb3f", "guard_memory": {"setup": "iipd33atx32fe5wfitk5edjz", "account": "a662uyaubcwbjm5yksstuwr4", "log:.loose-ends/logs/session.jsonl": "1:dwoelzoqyjvyejqoy6ln2n3t", "finding:mlq24j6e": "jw33vjxluatez3gk5qyq7hna"}}}','{"version": 1, "value": {"settings": {"mode": "enforce", "review": "all", "guard": "agents", "fail_on": "high", "block": ["obligation"], "on_incomplete": "block", "require_log": false, "quote_logs": "private", "comments": "inline", "waivers": {"role": "write", "allow_author": true}, "agents": {"logins": [], "branches": [], "body": [], "trailers": []}, "packs": ["default"], "rules": {}, "given": [], "ignore": [], "locked": [], "required": []}, "rules": [], "vocabulary": [], "required": [], "required_vocabulary": null, "packs": ["default"], "sources": [], "gaps": []}}','abc0cdb66c5e481ab6decaf8a7470318',1013,'done','2026-12-26 19:53:42.680432');
CREATE TABLE spending (
	id INTEGER NOT NULL, 
	repository_id INTEGER NOT NULL, 
	tokens INTEGER NOT NULL, 
	spent_at DATETIME NOT NULL, 
	PRIMARY KEY (id), 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE
);
INSERT INTO "spending" VALUES(1,1,2525,'2026-12-26 19:53:41.436108');
INSERT INTO "spending" VALUES(2,1,2455,'2026-12-26 19:53:41.501585');
INSERT INTO "spending" VALUES(3,1,1767,'2026-12-26 19:53:43.538398');
INSERT INTO "spending" VALUES(4,1,1781,'2026-12-26 19:53:43.622202');
CREATE TABLE tokens (
	id INTEGER NOT NULL PRIMARY KEY AUTOINCREMENT, 
	repository_id INTEGER NOT NULL, 
	digest TEXT NOT NULL, 
	label TEXT NOT NULL, 
	created_at DATETIME NOT NULL, 
	used_at DATETIME, 
	FOREIGN KEY(repository_id) REFERENCES repositories (id) ON DELETE CASCADE, 
	UNIQUE (digest)
);
INSERT INTO "tokens" VALUES(1,1,'a087f9644588d1fd2bf0287dc8804fba6ac153349ad7089fb030040d72bedae9','build server','2026-12-26 19:53:45.643273',NULL);
CREATE TABLE workers (
	id TEXT NOT NULL, 
	seen_at DATETIME NOT NULL, 
	PRIMARY KEY (id)
);
CREATE INDEX ix_deliveries_received_at ON deliveries (received_at);
CREATE INDEX ix_guard_replies_stored_at ON guard_replies (stored_at);
CREATE INDEX ix_pulls_repository_id ON pulls (repository_id);
CREATE INDEX ix_spending_repository_id ON spending (repository_id);
CREATE INDEX ix_spending_spent_at ON spending (spent_at);
CREATE INDEX ix_tokens_repository_id ON tokens (repository_id);
CREATE INDEX ix_decisions_pull_id ON decisions (pull_id);
CREATE INDEX ix_entries_state ON entries (state);
CREATE INDEX ix_logs_pull_id ON logs (pull_id);
CREATE INDEX ix_logs_repository_id ON logs (repository_id);
CREATE INDEX ix_logs_stored_at ON logs (stored_at);
CREATE INDEX ix_reviews_head ON reviews (head);
CREATE INDEX ix_reviews_pull_id ON reviews (pull_id);
CREATE INDEX ix_reviews_state ON reviews (state);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('repositories',5);
INSERT INTO "sqlite_sequence" VALUES('pulls',5);
INSERT INTO "sqlite_sequence" VALUES('reviews',2);
INSERT INTO "sqlite_sequence" VALUES('logs',1);
INSERT INTO "sqlite_sequence" VALUES('tokens',1);
COMMIT;
