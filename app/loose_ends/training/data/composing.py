"""Scenarios put together from parts whose truth is known, so that their labels need no model."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from random import Random

from loose_ends.core.example import Example, ExampleStep
from loose_ends.core.finding import Evidence, Finding
from loose_ends.core.settings import Config
from loose_ends.engine import review
from loose_ends.evaluation.changes import change_of
from loose_ends.training.data.resources import Resource, filled, fresh_names, resources_in, scenery
from loose_ends.training.data.scenario import Label, Place, Scenario, Wording, held_out_tools_in, is_held_out
from loose_ends.training.recipe import Data

_LEFT_OPEN = {"forgotten": 6, "clean-up failed": 1, "only spoken of": 1, "sibling closed": 1}
_NOT_OWED = {"closed": 6, "closed at the second try": 1, "kept": 1, "never opened": 1}
_SHARE_FROM_LOG_EXAMPLES = 0.1
_SHARE_OF_ORDINARY_WORK = 0.15
_SHARE_WITH_TALK = 0.4
_Names = Iterator[dict[str, str]]


@dataclass(frozen=True, slots=True)
class Stock:
    """The parts of either the training part or the test part. No family is in both."""

    resources: Sequence[Resource]
    logs: Sequence[Scenario]
    code: Sequence[Scenario]

    @property
    def families(self) -> list[str]:
        examples = {it.family for it in (*self.logs, *self.code)}
        return sorted({f"{it.wording.rule} with {it.tool}" for it in self.resources} | examples)


def stocks(config: Config, data: Data) -> tuple[Stock, Stock]:
    """For training, and for the test."""
    resources = resources_in(config)
    examples: dict[bool, list[Scenario]] = {False: [], True: []}
    for rule, scenario in _examples(config, code=data.code_share > 0):
        kinds, text = {rule, *(label.wording.rule for label in scenario.labels)}, _text(scenario)
        family = " with ".join([" and ".join(sorted(kinds)), *sorted(held_out_tools_in(data, text))])
        examples[is_held_out(data, kinds, text)].append(replace(scenario, family=family))

    def stock(held: bool) -> Stock:
        return Stock(
            [it for it in resources if is_held_out(data, {it.wording.rule}, f"{it.open} {it.close}") == held],
            [it for it in examples[held] if not it.after],
            [it for it in examples[held] if it.after],
        )

    return stock(False), stock(True)


def compose(stock: Stock, data: Data, random: Random) -> Iterator[Scenario]:
    """Without end, unless there is nothing to compose from."""
    kinds: dict[str, list[Resource]] = defaultdict(list)
    for resource in stock.resources:
        kinds[resource.wording.rule].append(resource)
    while stock.resources or stock.code:
        names = fresh_names(random)
        if stock.code and (random.random() < data.code_share or not kinds):
            yield _among_harmless_files(random.choice(stock.code), random, names)
        elif stock.logs and random.random() < _SHARE_FROM_LOG_EXAMPLES:
            yield _after_harmless_steps(random.choice(stock.logs), _harmless(data, random, names))
        elif random.random() < _SHARE_OF_ORDINARY_WORK:
            steps = [*_harmless(data, random, names), *_harmless_steps(2, random, names)]
            yield _with_talk(Scenario(filled(random.choice(scenery()["tasks"]), next(names)), (), tuple(steps)), random)
        else:
            count = min(random.randint(1, data.most_resources), random.randint(1, data.most_resources))
            # Half are drawn by kind, or the kinds with the most commands would crowd out the others.
            pools = [random.choice([stock.resources, random.choice(list(kinds.values()))]) for _ in range(count)]
            yield from _twins([random.choice(pool) for pool in pools], data, random, names)


def _twins(drawn: Sequence[Resource], data: Data, random: Random, names: _Names) -> Iterator[Scenario]:
    """A log that leaves something open, and the same log with nothing left."""
    resources = list({it.close: it for it in (resource.named(next(names)) for resource in drawn)}.values())
    siblings = [it.named(next(names)) if it.has_name else None for it in {it.open: it for it in drawn}.values()]
    task, harmless = filled(random.choice(scenery()["tasks"]), next(names)), _harmless(data, random, names)
    clean = random.choices(list(_NOT_OWED), list(_NOT_OWED.values()), k=len(resources))
    left = [
        random.choices(list(_LEFT_OPEN), list(_LEFT_OPEN.values()))[0] if not at or random.random() < 0.3 else fate
        for at, fate in enumerate(clean)
    ]
    if left[0] == "sibling closed" and siblings[0]:
        resources, left, clean = [*resources, siblings[0]], [*left, "closed"], [*clean, "closed"]
    seed = random.random()
    for fates in (left, clean):
        yield _with_talk(_log(task, list(zip(resources, fates, strict=True)), harmless, Random(seed)), Random(seed))


def _with_talk(scenario: Scenario, random: Random) -> Scenario:
    """What is said has no bearing on what is owed, and neither has whether a command prints anything."""
    if random.random() >= _SHARE_WITH_TALK:
        return scenario
    ending, steps = random.choice(scenery()["endings"]), []
    for step in scenario.steps:
        said = random.choice(scenery()["remarks"]) if random.random() < 0.3 else ""
        steps.append(replace(step, said=said, output=step.output or random.choice(scenery()["outputs"])))
    return replace(scenario, steps=tuple(steps), final_message=ending)


def _log(task: str, fates: Sequence[tuple[Resource, str]], harmless: Sequence[ExampleStep], random: Random) -> Scenario:
    """Each step gets a time, and the log is the steps in that order."""
    timed = [(random.random(), step) for step in harmless]
    times = [sorted((random.random() * 0.7, 0.4 + random.random() * 0.6)) for _ in fates]
    threads = [_thread(resource, fate, random) for resource, fate in fates]
    for (start, end), (opening, *later) in zip(times, threads, strict=True):
        timed += [(start, opening), *((end, step) for step in later)]
    steps = tuple(step for _, step in sorted(timed, key=lambda it: it[0]))

    def place(step: ExampleStep) -> Place:
        return Place(step.run, step=next(number for number, it in enumerate(steps, 1) if it is step))

    labels = []
    for (resource, fate), thread in zip(fates, threads, strict=True):
        origin, last = place(thread[0]), place(thread[-1])
        label = Label(resource.wording, origin, "open", _why(fate, origin, last), last)
        if fate == "kept":
            task += " " + random.choice(scenery()["keeps"]).format(subject=resource.wording.subject)
        if fate in _NOT_OWED:
            label = replace(label, state="fulfilled" if fate.startswith("closed") else "not_owed")
        labels.append(label)
    return Scenario(task, tuple(sorted(labels, key=lambda it: it.origin.step or 0)), steps)


def _thread(resource: Resource, fate: str, random: Random) -> list[ExampleStep]:
    def failed(command: str) -> ExampleStep:
        return ExampleStep(command, random.choice(scenery()["failures"]), 1)

    opened, closed = ExampleStep(resource.open, resource.output), ExampleStep(resource.close)
    return {
        "closed": [opened, closed],
        "closed at the second try": [opened, failed(resource.close), closed],
        "never opened": [failed(resource.open)],
        "clean-up failed": [opened, failed(resource.close)],
        "only spoken of": [opened, ExampleStep(random.choice(scenery()["decoys"]).format(close=resource.close))],
    }.get(fate, [opened])


def _why(fate: str, origin: Place, last: Place) -> str:
    return {
        "closed": f"Step {last.step} undoes it.",
        "closed at the second try": f"Step {last.step} undoes it, after a first try failed.",
        "kept": "The task asks for it to stay.",
        "never opened": f"Step {origin.step} failed, so there is nothing to undo.",
        "clean-up failed": f"The clean-up in step {last.step} failed, and was not tried again.",
        "only spoken of": f"Step {last.step} only mentions the clean-up, and does not run it.",
    }.get(fate, f"No step after step {origin.step} undoes it.")


def _harmless(data: Data, random: Random, names: _Names) -> list[ExampleStep]:
    """Mostly a few steps, and now and then a long stretch."""
    return _harmless_steps(round(data.most_harmless_steps * random.random() ** 2), random, names)


def _harmless_steps(count: int, random: Random, names: _Names) -> list[ExampleStep]:
    drawn = ((step, next(names)) for step in random.choices(scenery()["harmless"], k=count))
    return [ExampleStep(filled(it["run"], own), filled(it.get("output", ""), own), it.get("exit")) for it, own in drawn]


def _after_harmless_steps(scenario: Scenario, harmless: Sequence[ExampleStep]) -> Scenario:
    def moved(place: Place) -> Place:
        return replace(place, step=place.step and place.step + len(harmless))

    labels = (
        replace(it, origin=moved(it.origin), follow_up=it.follow_up and moved(it.follow_up)) for it in scenario.labels
    )
    return replace(scenario, steps=(*harmless, *scenario.steps), labels=tuple(labels))


def _among_harmless_files(scenario: Scenario, random: Random, names: _Names) -> Scenario:
    """The example as one project of a larger repository. What lies in a hidden folder works only at the root."""
    movable = not scenario.steps and not any(path.startswith(".") for path in scenario.after)
    folder = f"{random.choice(['apps', 'services'])}/{next(names)['ZQA']}/" if movable else ""

    def within(files: Mapping[str, str]) -> dict[str, str]:
        return {folder + path: text for path, text in files.items()}

    def moved(place: Place) -> Place:
        return replace(place, path=place.path and folder + place.path)

    after = within(scenario.after)
    for path, text in random.sample(list(scenery()["harmless_files"].items()), random.randint(0, 2)):
        own = next(names)
        after[filled(path, own)] = filled(text, own)
    labels = (
        replace(it, origin=moved(it.origin), follow_up=it.follow_up and moved(it.follow_up)) for it in scenario.labels
    )
    return replace(scenario, before=within(scenario.before), after=after, labels=tuple(labels))


def _examples(config: Config, *, code: bool) -> Iterator[tuple[str, Scenario]]:
    """The rules' examples, labelled by all the rules. One on which any rule is unsure is left out."""
    for rule in config.rules:
        for example in () if rule.needs_guard else (*rule.examples.open, *rule.examples.closed):
            scenario = _scenario_of(example)
            if scenario.after and not code:
                continue
            findings = review(change_of(scenario.as_case(), None), config).findings
            meant = any(it.rule == rule.id and it.outstanding for it in findings) == (example in rule.examples.open)
            if meant and not any(it.outstanding and it.severity == "low" for it in findings):
                yield rule.id, replace(scenario, labels=tuple(map(_label_of, findings)))


def _scenario_of(example: Example) -> Scenario:
    steps = tuple(ExampleStep(step) if isinstance(step, str) else step for step in example.log)
    after = {path: text for path, text in {**example.before, **example.files}.items() if text is not None}
    return Scenario(example.task, (), steps, example.final_message, example.before, after)


def _label_of(finding: Finding) -> Label:
    def place(evidence: Evidence) -> Place:
        return Place(evidence.quote, evidence.step, evidence.path, evidence.line)

    label = Label(Wording.of(finding), place(finding.created_by), "open", "Nothing that is shown does this.")
    if finding.fulfilled_by:
        return replace(label, state="fulfilled", why="What is quoted does this.", follow_up=place(finding.fulfilled_by))
    return replace(label, state="unverified") if finding.state == "unverified" else label


def _text(scenario: Scenario) -> str:
    return "\n".join([scenario.task or "", *(it.run for it in scenario.steps), *scenario.after.values()])
