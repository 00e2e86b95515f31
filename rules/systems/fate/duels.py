"""Duels between leaders and heroes: the challenge, its clock, joining in and breaking off."""

from typing import Annotated

from msgspec.structs import replace

from rules.actions.overrides import Split
from rules.base.errors import Refusal
from rules.base.schema import Key, TargetKey, UnitKey
from rules.base.tally import Tally, tally
from rules.base.words import counted
from rules.model.action import Action
from rules.model.log import Cue
from rules.model.sheet import Chance, Forecast
from rules.systems.fate import aspects, ladder, obedience, rolls
from rules.systems.fate.battlegroups import duel_of, duellists, host_of, leader_of, rating, role_of
from rules.systems.fate.movement import within
from rules.systems.fate.rolls import Attempt
from rules.systems.fate.settings import Duel
from rules.systems.fate.unit import FateBattle, FateResolution, FateUnit


def duellist_for(battle: FateBattle, unit: FateUnit) -> FateUnit | None:
    """The leader or hero who would fight for this unit."""
    if unit.group:
        return leader_of(battle, unit)
    return unit if unit.standing and role_of(battle, unit) != "relay" else None


def cannot_challenge(battle: FateBattle, challenger: FateUnit | None, target: FateUnit) -> str:
    if challenger is None:
        return "Only a leader or a hero can start a duel."
    if target.side == challenger.side or target.hidden or duellist_for(battle, target) is not target:
        return f"{target.name} is not an enemy leader or hero."
    for each in (challenger, target):
        if duel_of(battle, each):
            return f"{each.name} is in a duel already."
    return "" if within(battle, challenger, target, 1) else f"{target.name} is more than a zone away."


def duel_strength(unit: FateUnit) -> int:
    return unit.fight + unit.scale


def screening_drill(battle: FateBattle, unit: FateUnit) -> Tally:
    """The Drill of the group that stands between a character and a duel."""
    group = host_of(battle, unit)
    return rating(battle, group, "drill") if group else tally((0, "with no group"))


def _force(resolution: FateResolution, forcer: FateUnit, evader: FateUnit) -> tuple[int, str, list[tuple[str, Tally]]]:
    """War against Drill. Returns the exchanges that the duel must last, and words for the log."""
    ours = Attempt(forcer, "War roll", rating(resolution.battle, forcer, "war"))
    theirs = Attempt(evader, "Drill roll", screening_drill(resolution.battle, evader))
    shifts = max(0, rolls.contest(resolution, ours, theirs))
    lasts = f"; it lasts {counted(shifts, 'more exchange')}" if shifts else ""
    return shifts, rolls.score(ours, theirs) + lasts, [ours.description, theirs.description]


def _holding_odds(battle: FateBattle, forcer: FateUnit, evader: FateUnit) -> tuple[str, ladder.RollTerms]:
    war, drill = rating(battle, forcer, "war"), screening_drill(battle, evader)
    budgets = aspects.invoke_budget(battle, forcer, evader), aspects.invoke_budget(battle, evader, forcer)
    return f"{war}, against {drill}", ladder.RollTerms(war.total - drill.total, True, *budgets)


def _replace_duel(resolution: FateResolution, old: Duel, new: Duel) -> None:
    resolution.update_settings(duels=tuple(new if duel == old else duel for duel in resolution.battle.settings.duels))


def close_duels(resolution: FateResolution) -> None:
    """Ends the duels whose time is up, or in which only one side is left."""
    for duel in resolution.battle.settings.duels:
        left = duellists(resolution.battle, duel)
        if len({each.side for each in left}) < 2 or (duel.until is not None and duel.until < resolution.battle.round):
            _close(resolution, duel)


def _close(resolution: FateResolution, duel: Duel) -> None:
    left = duellists(resolution.battle, duel)
    resolution.update_settings(duels=tuple(each for each in resolution.battle.settings.duels if each != duel))
    for each in left:
        resolution.update(each, parent="")
    resolution.say("The duel is over", *left, public=True)


class Challenge(Action, frozen=True, kw_only=True, tag="duel"):
    unit: UnitKey
    target: TargetKey

    def _parties(self, battle: FateBattle, unit: FateUnit) -> tuple[FateUnit, FateUnit]:
        challenger, target = duellist_for(battle, unit), battle.unit(self.target)
        if reason := cannot_challenge(battle, challenger, target):
            raise Refusal(reason)
        assert challenger
        return challenger, target

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit)
        challenger, target = self._parties(resolution.battle, unit)
        resolution.update(unit, action_used=True)
        challenger = resolution.update(challenger, action_used=True, hidden=False, acted=challenger.acted or unit.group)
        if target.computer:
            willing = duel_strength(target) >= duel_strength(challenger)
        else:
            prompt = f"{challenger.name} challenges {target.name} to a duel."
            willing = resolution.choose(target, prompt, ("Refuse", "Accept")) == "Accept"
        until = None
        if willing:
            resolution.say(f"{target.name} accepts a duel with {challenger.name}", challenger, target, public=True)
        else:
            shifts, note, details = _force(resolution, challenger, target)
            text = f"{challenger.name} {'forces' if shifts else 'cannot force'} a duel on {target.name}"
            resolution.say(text, challenger, target, note=note, details=details, public=True)
            if not shifts:
                return
            until = resolution.battle.round + shifts
        close_duels(resolution)
        resolution.update_settings(duels=(*resolution.battle.settings.duels, Duel((challenger.id, target.id), until)))
        resolution.cue(Cue("word", target.id, text="duel"))

    def forecast(self, battle: FateBattle) -> Forecast:
        challenger, target = self._parties(battle, battle.unit(self.unit))
        note, terms = _holding_odds(battle, challenger, target)
        chances = (
            Chance("is forced to fight", ladder.chance_of(1, terms)),
            Chance("for three exchanges or more", ladder.chance_of(3, terms)),
        )
        return Forecast("A duel, if it is refused", note, chances=chances, guessed=challenger.sheetless)


class BreakOff(Action, frozen=True, kw_only=True, tag="break_off"):
    """Withdrawing from a willing duel: the opponent rolls as though to force it."""

    unit: UnitKey

    def _parties(self, battle: FateBattle, unit: FateUnit) -> tuple[Duel, FateUnit]:
        duel = duel_of(battle, unit)
        if duel is None:
            raise Refusal(f"{unit.name} is not in a duel.")
        if duel.until is not None:
            raise Refusal(f"The duel must go on to the end of exchange {duel.until}.")
        if unit.id not in duel.members[:2]:
            raise Refusal(f"{unit.name} joined the duel, and cannot leave until it ends.")
        return duel, next(each for each in duellists(battle, duel) if each.side != unit.side)

    def resolve(self, resolution: FateResolution) -> None:
        unit = obedience.actor(resolution, self.unit)
        duel, forcer = self._parties(resolution.battle, unit)
        shifts, note, details = _force(resolution, forcer, resolution.update(unit, action_used=True))
        text = f"{unit.name} {'cannot break' if shifts else 'breaks'} off the duel with {forcer.name}"
        resolution.say(text, unit, forcer, note=note, details=details, public=True)
        if shifts:
            _replace_duel(resolution, duel, replace(duel, until=resolution.battle.round + shifts))
        else:
            _close(resolution, duel)

    def forecast(self, battle: FateBattle) -> Forecast:
        unit = battle.unit(self.unit)
        _, forcer = self._parties(battle, unit)
        note, terms = _holding_odds(battle, forcer, unit)
        return Forecast(
            "Break off", note, chances=(Chance("gets away", 1 - ladder.chance_of(1, terms)),), guessed=forcer.sheetless
        )


def duel_for(battle: FateBattle, group: FateUnit | None) -> Duel | None:
    """The duel that one of this group's characters is fighting."""
    for duel in battle.settings.duels if group else ():
        for each in duellists(battle, duel):
            if group and each.attached == group.id and duel_of(battle, each):
                return duel
    return None


def _reachable_duel(battle: FateBattle, group: FateUnit | None, unit: FateUnit) -> Duel:
    duel = duel_for(battle, group)
    if duel is None:
        raise Refusal(f"Nobody of {group.name if group else 'its group'} is in a duel.")
    if not any(within(battle, unit, each, 1) for each in duellists(battle, duel) if each.side != unit.side):
        raise Refusal(f"The duel is more than a zone from {unit.name}.")
    return duel


class JoinDuel(Action, frozen=True, kw_only=True, tag="join_duel"):
    """A leader or hero of either duellist's group. It costs no action, and needs no turn."""

    unit: UnitKey

    def resolve(self, resolution: FateResolution) -> None:
        unit = duellist_for(resolution.battle, resolution.battle.unit(self.unit))
        if unit is None or duel_of(resolution.battle, unit):
            raise Refusal("Only a leader or hero who is not yet duelling can join in.")
        group = host_of(resolution.battle, unit)
        duel = _reachable_duel(resolution.battle, group, unit)
        acted = bool(group and group.action_used and role_of(resolution.battle, unit) == "leader")
        resolution.update(unit, hidden=False, action_used=unit.action_used or acted, acted=unit.acted or acted)
        _replace_duel(resolution, duel, replace(duel, members=(*duel.members, unit.id)))
        resolution.say(f"{unit.name} joins the duel", unit, public=True)


class DrawIn(Action, frozen=True, kw_only=True, tag="draw_in"):
    """At the Storyteller's discretion some of a group's members are caught up in the duel."""

    unit: UnitKey
    troops: Annotated[int, Key("How many", "One fights as an individual.", 1, 10_000_000)] = 5

    def resolve(self, resolution: FateResolution) -> None:
        group = resolution.battle.unit(self.unit)
        duel = _reachable_duel(resolution.battle, group, group)
        resolution.update(group, parent=group.id)  # they inherit it, and so never count as a leaderless group
        Split(unit=group.id, troops=self.troops).resolve(resolution)
        resolution.update(group, parent=group.parent)
        band = resolution.update(
            list(resolution.units.values())[-1], stress=0, passing=(), fate_points=0, commander=False
        )
        _replace_duel(resolution, duel, replace(duel, members=(*duel.members, band.id)))
        resolution.say(f"{band.name} is drawn into the duel", band, public=True)
