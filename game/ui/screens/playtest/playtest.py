"""A battle's playtest: where it plays from, what has been asked, and the answers so far."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial

from game.playtest.findings import Findings
from game.playtest.origins import Origin, apply_what_if, origins
from game.playtest.stand_ins import StandIns
from game.session.session import Session
from game.ui.kit.jobs import Job
from game.ui.kit.screen import Host
from game.ui.kit.widgets import Scroll
from game.ui.screens.playtest.run import Experiment, Run, play_as_it_is
from game.ui.screens.playtest.trait_picker import TraitPicker
from rules import play
from rules.actions.overrides import Edit
from rules.engine.history import History
from rules.model.battle import Battle
from rules.simulation.aims import AimProgress, WaysToChance, aim_for, players_side
from rules.simulation.balance import Balance, balance
from rules.simulation.playout import contenders, replay
from rules.simulation.ranking import Ranking, ranking, what_matters
from rules.simulation.totals import Totals
from rules.simulation.trials import compare
from rules.simulation.whatifs import AS_IT_IS, WhatIf

TABS = "Outcome", "What matters", "Aim", "Stratagems", "One trait", "Balance"
OUTCOME, MATTERS, AIM, STRATAGEMS, ONE_TRAIT, BALANCE = TABS
USUAL_COUNT = 200
Watch = Callable[[Session, str], object]  # shows a simulated battle, with its caption


class Playtest:
    def __init__(self, app: Host, session: Session, watch: Watch) -> None:
        self.app, self.session, self._watch = app, session, watch
        self.battles, self.seed = USUAL_COUNT, session.battle.seed
        self.origins: list[Origin] = []
        self.runs: dict[str, Run] = {}  # by tab, and all from the same origin
        self.tab, self.scroll = OUTCOME, Scroll()
        self.detailed: set[str] = set()  # the tabs whose details have been asked for
        self.side, self.percent = "", 70  # whose chance is weighed, and what to aim for
        self.search = AimProgress("", 0)  # the latest aim's
        self.applied: list[str] = []
        self.trait_picker: TraitPicker | None = None
        self.stand_ins = StandIns(session.battle.system)
        self._seen: Battle | None = None

    @property
    def running(self) -> Run | None:
        return next((run for run in self.runs.values() if run.running), None)

    @property
    def totals(self) -> Totals | None:
        """Of the battle as it is."""
        trials = self.runs[OUTCOME].trials if OUTCOME in self.runs else ()
        return trials[0].totals if trials else None

    @property
    def findings(self) -> Findings:
        answers = {tab: run.answer for tab, run in self.runs.items()}
        fair, aim = answers.get(BALANCE), answers.get(AIM)
        listed = [OUTCOME, STRATAGEMS, ONE_TRAIT, *(() if fair else [BALANCE])]
        return Findings(
            [trial for tab in listed if tab in self.runs for trial in self.runs[tab].trials],
            fair if isinstance(fair, Balance) else None,
            self.ranking,
            aim if isinstance(aim, WaysToChance) else None,
        )

    @property
    def ranking(self) -> Ranking | None:
        """Until it is finished, of the battles so far."""
        if (run := self.runs.get(MATTERS)) is None:
            return None
        if isinstance(run.answer, Ranking):
            return run.answer
        usual = next((trial.totals for trial in run.trials if trial.what_if is AS_IT_IS), self.totals)
        tried = [trial for trial in run.trials if trial.what_if is not AS_IT_IS]
        return ranking(self.side, usual.win_rate(self.side), tried) if usual and tried else None

    def resume(self) -> None:
        """With the results that it had, unless the battle has changed since."""
        if self._seen is not self.session.battle:
            self._begin()
            self.applied = []
        elif not self.totals:
            self.simulate()

    def play_from(self, origin: Origin) -> None:
        contenders(origin.battle)
        self.start = self.stand_ins.applied(origin.battle, self.session.battle)
        self.stop()
        self.origin, self.runs = origin, {}
        self.side = self.side if self.side in contenders(self.start) else players_side(self.start)
        self._find_traits(self.start)
        self.simulate()

    def simulate(self) -> None:
        self._ask(OUTCOME, play_as_it_is)

    def compare(self, tab: str, what_ifs: Sequence[WhatIf]) -> None:
        self._ask(tab, partial(compare, what_ifs=what_ifs))

    def balance(self, side: str, what_ifs: Sequence[WhatIf]) -> None:
        self._ask(BALANCE, partial(balance, side=side, what_ifs=what_ifs))

    def find_what_matters(self) -> None:
        self._ask(MATTERS, partial(what_matters, side=self.side))

    def aim(self) -> None:
        self.search = search = AimProgress(self.side, self.percent / 100)
        self._ask(AIM, partial(aim_for, side=search.side, chance=search.chance, progress=search))

    def toggle_details(self) -> None:
        self.detailed ^= {self.tab}

    def _ask(self, tab: str, question: Experiment) -> None:
        self.stop()
        usual = self.totals if tab != OUTCOME else None
        if usual and (usual.battles, usual.seed) != (self.battles, self.seed):
            usual = None
        self.runs[tab] = Run(self.app, self.start, self.battles, self.seed, question, usual)
        self.show(tab)

    def choose_stand_ins(self, templates: Mapping[str, str]) -> None:
        """Saves each unit's `plays_as` in the battle, so that it is asked only once."""
        for unit in self.session.battle.roster:
            if (name := templates.get(unit.id, unit.plays_as)) != unit.plays_as:
                self.session.commit(play.resolve(self.session.battle, Edit(unit=unit.id, values={"plays_as": name})))

    def show(self, tab: str) -> None:
        self.tab, self.scroll = tab, Scroll()

    def stop(self) -> None:
        if self.running:
            self.running.stop()

    def apply(self, what_if: WhatIf) -> None:
        chosen = {unit.id: unit.plays_as for unit in self.session.battle.roster if unit.plays_as}
        apply_what_if(self.session, self.origin, what_if)
        self.choose_stand_ins(chosen)
        self.applied.append(what_if.label)
        self._begin()
        self.app.toast(f"{what_if.label}: applied. The battle's timeline keeps it as it was.")

    def watch(self, which: str) -> None:
        """On a screen of its own, over this one, so that neither the results nor the open battle is lost."""
        totals = self.totals
        assert totals
        number, battles = totals.picks()[which], totals.battles
        longest = totals.start.round + max(totals.rounds)

        def play(job: Job) -> History:
            history = replay(totals.start, totals.seed, number, partial(_report, job, longest))
            history.go_to(next((n for n, each in history.records.items() if each.action["do"] == "begin"), 0))
            return history

        def show(history: History) -> None:
            self._watch(Session(self.session.map, history), f"{which.capitalize()}: battle {number:,} of {battles:,}.")

        self.app.start_job("Playing it again", play, show)

    def _begin(self) -> None:
        found = origins(self.session.history)
        self.play_from(found[-1])
        self.origins, self._seen = found, self.session.battle

    def _find_traits(self, battle: Battle) -> None:
        def offer(picker: TraitPicker) -> None:
            if battle is self.start:
                self.trait_picker = picker

        before, self.trait_picker = self.trait_picker, None
        self.app.compute("Finding what to vary", partial(TraitPicker, self.app, battle, before), offer, modal=False)


def _report(job: Job, longest: int, battle: Battle) -> None:
    job.progress(battle.round / longest, battle.system.clock(battle))
