"""`loose-ends rules new`."""

from pathlib import Path

from loose_ends.cli.authoring.output import say
from loose_ends.cli.authoring.workspace import project_root, usual_pack
from loose_ends.config.errors import BadValue
from loose_ends.config.pack_checks import check_rule_id
from loose_ends.core.errors import InputError
from loose_ends.core.settings import SETTINGS_PATH
from loose_ends.core.shipped import shipped_folder


def start_rule(rule_id: str, kind: str, pack: str | None) -> None:
    try:
        check_rule_id(rule_id)
    except BadValue as bad:
        raise InputError(bad.problem) from None
    folder = Path(pack) if pack else usual_pack()
    file = folder / f"{rule_id}.yml"
    template = (shipped_folder("rules") / "templates" / f"{kind}.yml").read_text("utf-8")
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        with file.open("x", encoding="utf-8") as stream:
            stream.write(template.replace("OWNER/NAME", rule_id).replace("NAME.", f"{rule_id.rpartition('/')[2]}."))
    except OSError as error:
        raise InputError(f"Cannot write {file}: {error.strerror}.") from error
    say(f"Wrote {file}, a working {kind} rule for you to edit.", bold=True)
    say(f"\nRun its examples:    loose-ends rules test {folder}")
    say(f"Try it on history:   loose-ends rules replay --pack {folder}")
    if folder.resolve().is_relative_to(top := project_root()):
        name = folder.resolve().relative_to(top).as_posix()
        say(f"Switch it on:        `packs: [default, ./{name}]` in {SETTINGS_PATH}")
