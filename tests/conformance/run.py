"""Runs the cases in one language. See README.md."""

import argparse
import importlib.util
import json
import re
import subprocess
import sys
import tempfile
from pathlib import Path

from dialect import SHAPES, Parameter, Service
from spelling import Script

HERE = Path(__file__).resolve().parent
SKIPPED = 77


class Table:
    """The player's services and hooks."""

    def __init__(self, programs):
        with tempfile.TemporaryDirectory() as folder:
            Path(folder, "troupe.project.json").write_text("{}")
            command = [programs / "conformance_player", folder, "describe"]
            described = json.loads(subprocess.check_output(command))

        self.services = {
            name: Service(
                *name.rpartition(".")[::2],
                [self.parameter(each) for each in service["parameters"]],
                [self.parameter(each) for each in service["results"]],
            )
            for name, service in described["services"].items()
        }
        self.hooks = {
            name: self.parameter(parameters[0]) if parameters else None
            for name, parameters in described["hooks"].items()
        }

    @staticmethod
    def parameter(data):
        flags = [bool(data["flags"] & bit) for bit in (1, 2, 4, 8)]
        return Parameter(data["name"], SHAPES[data["shape"]], *flags, data["fallback"])


def load_dialect(language):
    spec = importlib.util.spec_from_file_location("language", HERE / f"dialects/{language}.py")
    module = importlib.util.module_from_spec(spec)
    spec.loader.exec_module(module)
    return module.Language


def scripted(entity_id):
    return {"id": entity_id, "components": {"Script": {"module": "@Main"}}}


def in_full(case, language):
    """Spells out a case of `steps` and `refusals`."""
    if "scripts" in case:
        return case

    steps, refusals = list(case.get("steps", [])), case.get("refusals", [])
    entities = [scripted("owner"), *case.get("entities", [])]
    errors = []
    prints = [
        json.dumps(value)
        for step in steps
        if "gives" in step
        for value in (step["gives"] if step.get("several") else [step["gives"]])
    ]

    if language.can_catch:
        steps += [{"caught": call} for call, _ in refusals]
        prints += [re.compile(re.escape(words)) for _, words in refusals]
    elif refusals:
        # An error ends its script, so each has one to itself.
        steps = [{"only_for": "owner", "step": step} for step in steps]
        for number, (call, words) in enumerate(refusals):
            entities.append(scripted(f"refused{number}"))
            steps.append({"only_for": f"refused{number}", "step": call})
            steps.append({"only_for": f"refused{number}", "step": {"say": "it went on"}})
            errors += [words, f"'refused{number}'"]

    scripts = {"Main": {"on_start": steps}}
    return {"prints": prints, "errors": errors, **case, "entities": entities, "scripts": scripts}


def same_line(found, wanted):
    if isinstance(wanted, re.Pattern):
        return wanted.search(found) is not None
    try:
        return json.loads(found) == json.loads(wanted)
    except ValueError:
        return found == wanted


def write_project(folder, case, language, table):
    """Returns the scripts by name."""

    def with_paths(data, prefix):
        return json.loads(re.sub(r'"@(\w+)"', lambda name: json.dumps(
            prefix + language.path.format(name[1])), json.dumps(data)))

    scripts = {}
    for name, data in with_paths(case["scripts"], "").items():
        # "Main.next" is a later version of Main, in a file of that name.
        script = scripts[name] = Script(language(), table, name.partition(".")[0], data)
        file = folder / (name if "." in name else language.path.format(name))
        file.parent.mkdir(exist_ok=True)
        file.write_text(script.text, encoding="utf-8")

    project = with_paths(case.get("project", {}), "script://")
    for key, settings in language.project.items():
        project.setdefault(key, {}).update(settings)

    (folder / "scenes").mkdir()
    (folder / "troupe.project.json").write_text(json.dumps(project))
    (folder / "scenes/main.scene.json").write_text(
        json.dumps({"entities": with_paths(case["entities"], "script://")}))
    return scripts


def faults_in(case, language, scripts, result):
    found, wanted = result.stdout.splitlines(), case.get("prints", [])
    for number, (line, expected) in enumerate(zip(found, wanted), 1):
        if not same_line(line, expected):
            yield f"line {number} of the output is {line}, not {expected}"
    if len(found) != len(wanted):
        yield f"it printed {len(found)} lines, not {len(wanted)}: {found}"

    rest, errors = result.stderr, case.get("errors", [])
    for words in errors:
        if words.startswith("@"):
            path = language.path.format(words[1:].partition(".")[0])
            script = scripts[words[1:]]
            words = f"{path}:{script.culprit_line()}:"
            column = rest.partition(words)[2].partition(":")[0]
            if case.get("check") and language.tells_columns:
                if column not in map(str, script.culprit_columns()):
                    yield f"the column of {words} is {column!r}"
        if words not in rest:
            yield f"standard error lacks {words!r}"
        rest = rest.partition(words)[2] or rest

    if not errors and result.stderr and not case.get("check"):
        yield "it wrote to standard error"
    if result.returncode != case.get("status", 1 if errors else 0):
        yield f"its exit status is {result.returncode}"


def passes(case, language, table, options):
    with tempfile.TemporaryDirectory() as folder:
        scripts = write_project(Path(folder), case, language, table)
        command = [options.programs / "conformance_player", ".", str(case.get("frames", 1))]
        if case.get("check"):
            command = [options.programs / "troupe", "check", "."]
        result = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8",
                                errors="backslashreplace", timeout=300)

    faults = list(faults_in(case, language, scripts, result))
    print("FAILED " if faults else "passed ", case["name"], flush=True)
    for fault in faults:
        print("   ", fault)
    if faults:
        print(result.stderr[:4000])
    if options.show:
        print(*(script.text for script in scripts.values()), sep="\n")
    return not faults


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("programs", type=lambda text: Path(text).resolve())
    parser.add_argument("language")
    parser.add_argument("words", nargs="?", default="")
    parser.add_argument("--show", action="store_true")
    options = parser.parse_args()

    language = load_dialect(options.language)
    if not list(options.programs.parent.glob(f"lib*/**/troupe/{language.host}.so")):
        print(f"skipped: the {language.host} host is not built, as its runtime is not installed")
        return SKIPPED

    table = Table(options.programs)
    results = []
    for file in sorted(HERE.glob("cases/*.json")):
        for case in json.loads(file.read_text(encoding="utf-8")):
            if options.words not in case["name"]:
                continue
            if "needs" in case and not getattr(language, case["needs"]):
                print(f"skipped {case['name']}: the language lacks {case['needs']}")
                continue
            results.append(passes(in_full(case, language), language, table, options))

    print(f"{sum(results)} of {len(results)} cases passed in {options.language}")
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
