"""A seeded random walk over whatever controls a page shows, with the laws checked at each step."""

import random
import re
from collections import Counter
from pathlib import Path

from pockets import STARTING

_SCRIPTS = [Path(__file__).with_name(name) for name in ("probe.js", "laws.js")]
# These end the walk's role, language or campaign, or open the command bar, where flags belong.
_AVOIDED = re.compile(
    r"English|язык|^EN$|Кампани|кампани|учебного боя|Отозвать|Заменить ссылку|Команд[аын]|Справка"
    r"|Показать игрокам|стол мастера|весь стол|Стереть|Обновить страницу|Устройство",
    re.IGNORECASE,
)
_LEAVES = re.compile(r"Закрыть|Отмена$")
_UNDOES = re.compile(r"Отменить")
_EDITS = re.compile(r"Изменить|Править|Редактировать")
_NUMBERS = ("1", "2", "3", "7", "12", "40", "0", "", "1,5")
_TEXTS = ("Ёж", "Святослав Длиннобородый из Заречья", "Пуля 7,62", "2к6+3", "3 дня", "5", "")
# The transport tries three times, so this many lost answers leave the page with none.
_ALL_TRIES = 3
_MOST_WAITS = 500


def watch(context):
    """Call it before a page of the context opens."""
    for path in _SCRIPTS:
        context.add_init_script(path=path)


class Walker:
    """`meanwhile` takes the generator, changes the table as someone else would, and says how."""

    def __init__(self, page, seed, meanwhile=None):
        self.page, self.random, self.meanwhile = page, random.Random(seed), meanwhile
        self.steps = []
        # The number of the step at which each (law, fault) was first seen.
        self.faults = {}
        self._uses = Counter()
        self._has_typed = False
        self._steps_in_dialog = 0
        self._files_on_the_way, self._has_loaded_a_file = set(), False
        page.on("request", self._on_request)
        page.on("requestfinished", self._on_request_ended)
        page.on("requestfailed", self._on_request_ended)
        page.on("pageerror", lambda error: self.note("No script fails", [str(error.stack)]))
        self._check("open", by_others=True)

    def _on_request(self, request):
        if request.resource_type in ("script", "stylesheet") and "/static/" in request.url:
            self._files_on_the_way.add(request)

    def _on_request_ended(self, request):
        self._has_loaded_a_file |= request in self._files_on_the_way
        self._files_on_the_way.discard(request)

    def _wait_for_rest(self, by_others):
        """A dialog's module is loaded when it is first opened, and may then ask for more."""
        for _ in range(_MOST_WAITS):
            self._has_loaded_a_file = False
            self.page.evaluate("byOthers => walk.quiet(byOthers)", by_others)
            if not (self._files_on_the_way or self._has_loaded_a_file):
                return
        raise AssertionError(f"never loaded: {self._files_on_the_way}")

    def note(self, law, faults):
        for fault in faults:
            self.faults.setdefault((law, fault), len(self.steps))

    def report(self):
        """Empty if the laws held."""
        lines = [f"after step {n}: {law}: {fault}" for (law, fault), n in self.faults.items()]
        needed = self.steps[: max(self.faults.values(), default=0)]
        return "\n".join(lines + [f"{n:3}. {step}" for n, step in enumerate(needed, 1)])

    def walk(self, count):
        while len(self.steps) < count:
            self._step()

    def use(self, name, value=None):
        """Works the first control whose name matches, to set the scene or to test a law."""
        controls = self._controls()
        matching = [each for each in controls if re.search(name, each["name"])]
        assert matching, f"no «{name}» among {[each['name'] for each in controls]}"
        self._work(matching[0], value)

    def by_others(self, change):
        self.page.evaluate("walk.begin()")
        self.steps.append(f"someone else: {change()}")
        self._check("others", by_others=True)

    def _controls(self):
        return self.page.evaluate("walk.controls()")

    def _step(self):
        controls = [each for each in self._controls() if not _AVOIDED.search(each["name"])]
        in_dialog = self.page.evaluate("walk.state.dialogs.length")
        self._steps_in_dialog = self._steps_in_dialog + 1 if in_dialog else 0
        # Another's change under an open form may rightly get it refused.
        if self.meanwhile and not in_dialog and self.random.random() < 0.15:
            return self.by_others(lambda: self.meanwhile(self.random))
        assert controls, f"nothing is left to tap\n{self.steps}"
        [control] = self.random.choices(controls, [self._weight(each) for each in controls])
        value = None
        if control["kind"] == "choose":
            value = self.random.randrange(len(control["options"]))
        elif control["kind"] == "type":
            value = self.random.choice(_NUMBERS if control["numeric"] else _TEXTS)
        is_lossy = self.meanwhile and control["kind"] == "tap" and self.random.random() < 0.15
        self._work(control, value, self.random.choice((1, _ALL_TRIES)) if is_lossy else 0)
        return None

    def _weight(self, control):
        """What has not been tried comes first, and a form is finished before long."""
        name = control["name"]
        if _LEAVES.match(name):
            return 0.05 * self._steps_in_dialog**2 + 0.05
        if control["applies"]:
            return 4 + self._steps_in_dialog
        return 1.5 if _UNDOES.match(name) else 1 / (1 + self._uses[name]) ** 2

    def _work(self, control, value=None, to_drop=0):
        kind, name = control["kind"], control["name"]
        self._uses[name] += 1
        self._has_typed |= kind == "type"
        given = control["options"][value] if kind == "choose" else value
        self.steps.append(
            f"{kind} «{name}»"
            + ("" if value is None else f": «{given}»")
            + (f", losing answers: {to_drop}" if to_drop else "")
        )
        self.page.evaluate(
            "([place, value, n]) => { walk.begin(); walk.toDrop = n; walk.work(place, value) }",
            [control["place"], value, to_drop],
        )
        has_opened = self._check(kind)
        if has_opened and _EDITS.match(name):
            self._save_untouched()

    def _check(self, kind, by_others=False):
        """Returns whether the step has opened a dialog."""
        self.page.wait_for_selector("main", timeout=STARTING)
        self._wait_for_rest(by_others)
        step = {"kind": kind, "byOthers": by_others, "hasTyped": self._has_typed}
        broken, has_opened, has_changed = self.page.evaluate(
            """async step => {
                if (!walk.before) walk.begin();
                walk.toDrop = 0;
                const done = walk.calls.some(call => call.isChange && call.answer.ok);
                return [await walk.broken(step), walk.hasOpenedDialog(), done];
            }""",
            step,
        )
        for law, faults in broken.items():
            self.note(law, faults)
        self._has_typed &= not has_changed
        return has_opened

    def _save_untouched(self):
        save = next((each for each in self._controls() if each["name"] == "Сохранить"), None)
        if save:
            before = self.page.evaluate("walk.campaign()")
            self._work(save)
            changed = "async before => walk.difference(await walk.campaign(), before)"
            self.note("A form changes only what was changed", self.page.evaluate(changed, before))

    def compare_with_reloaded(self, page):
        """`page` has been open all along, and nobody has touched it."""
        read = "async () => (await walk.quiet(true), walk.pageText())"
        live = page.evaluate(read)
        page.reload()
        page.wait_for_selector("main")
        differences = page.evaluate("t => walk.difference(...t)", [live, page.evaluate(read)])
        self.note("Live equals reloaded", [f"the shared screen: {each}" for each in differences])
