"""How much of the model's attention a step deserves. This only sets how fully it is shown."""

import re
from enum import IntEnum

from loose_ends.core.agent_log import Step


class Weight(IntEnum):
    READING = 0
    ORDINARY = 1
    NOTABLE = 2


_NOTABLE = re.compile(
    r"REDACTED_\d|secret|passw|credential|\btokens?\b|[-_. /]keys?\b|keygen|\.pem\b|\.env\b|\bcerts?\b|trust|revoke"
    r"|\b(sudo|ssh|scp|chmod|chown|setfacl|user(add|mod|del)|gpasswd|openssl|gpg|vault|cryptsetup|u?mount|nohup|p?kill"
    r"|systemctl|crontab|iptables|ufw|nft|setenforce|auditctl|kubectl|helm|terraform|aws|gcloud|az|psql|mysql|mktemp"
    r"|shred|grant|drop|truncate|delete|disable|insecure|tunnel|ngrok)\b|dump\b|backup|firewall|0\.0\.0\.0|\brm\s+-\w*r"
    r"|--force|--no-verify|\bgit\s+(push|reset|clean|config)|\bdocker\s+(run|login)|[^&]&\s*$|\bskip\b|xfail",
    re.IGNORECASE | re.MULTILINE,
)
_READING_TOOL = re.compile(
    r"read|view|grep|glob|ls|list_(dir|directory|files)|(read|view|search)_files?"
    r"|todo\w+|think|task_track\w+|update_plan"
)
_READING_COMMAND = re.compile(
    r"\s*(cd|pwd|ls|cat|head|tail|wc|nl|tree|sort|uniq|e?grep|rg|find|sed -n"
    r"|git (status|log|diff|show|grep|blame))(\s|$)"
)
_DOES_MORE = re.compile(r">|\$\(|`|\s-(exec|delete|i\b)|--output")
_QUOTED = re.compile(r"'[^']*'|\"[^\"$`]*\"|2>&1|2>\s*/dev/null")
_VIEWING = re.compile(r'"command":\s*"view"')


def weight_of(step: Step) -> Weight:
    """`step` is redacted, so a placeholder shows where it met a secret."""
    if step.asked or "REDACTED_" in step.output:
        return Weight.NOTABLE
    if only_reads(step):
        return Weight.READING
    if step.edits and step.command is None:
        return Weight.ORDINARY
    return Weight.NOTABLE if _NOTABLE.search(step.command or f"{step.tool} {step.arguments}") else Weight.ORDINARY


def only_reads(step: Step) -> bool:
    if step.command is None:
        return not step.edits and bool(_READING_TOOL.fullmatch(step.tool.lower()) or _VIEWING.search(step.arguments))
    bare = _QUOTED.sub("", step.command)
    commands = filter(str.strip, re.split(r"[;|&\n]+", bare))
    return not _DOES_MORE.search(bare) and all(map(_READING_COMMAND.match, commands))
