"""The JSON key under which each model field is stored and exported.

The keys are a released format: never change or reuse one. Python classes and fields may be renamed or reordered
freely. To store a new field, give it a default in its class, so that older steps still load, and append its key here.
"""

from headlong.language.formula import Pool, Roll
from headlong.language.ruleset import Source
from headlong.play.dice import Cast, Die
from headlong.play.notes import Note, Who
from headlong.play.plans import Plan
from headlong.play.state import Boon, Contest, OneOff, Profile, Runner, Setting, State, Terms, Turn
from headlong.play.steps import Entry, Latest, Rolled, Trail
from headlong.play.targets import Reason

# Each value is the field's descriptor. Keys are written in this order.
STORED_KEYS: dict[type, dict[str, object]] = {
    State: {
        "setting": State.setting,
        "runners": State.runners,
        "edge": State.edge,
        "turns": State.turns,
        "turn": State.turn,
        "contest": State.contest,
        "proposal": State.proposal,
        "last_terms": State.last_terms,
    },
    Setting: {
        "name": Setting.name,
        "about": Setting.about,
        "values": Setting.values,
        "conditions": Setting.conditions,
        "options": Setting.options,
        "rows": Setting.rows,
        "real_dice": Setting.real_dice,
        "share_odds": Setting.share_odds,
        "leg": Setting.leg,
    },
    OneOff: {
        "runner": OneOff.runner,
        "category": OneOff.category,
        "label": OneOff.label,
        "amount": OneOff.amount,
    },
    Runner: {
        "profile": Runner.profile,
        "side": Runner.side,
        "values": Runner.values,
        "conditions": Runner.conditions,
        "total": Runner.total,
        "status": Runner.status,
        "fate": Runner.fate,
        "mark": Runner.mark,
        "frozen": Runner.frozen,
        "boon": Runner.boon,
    },
    Profile: {
        "name": Profile.name,
        "hidden": Profile.hidden,
        "portrait": Profile.portrait,
        "players": Profile.players,
        "pool": Profile.pool,
        "specialties": Profile.specialties,
        "rote": Profile.rote,
        "again": Profile.again,
        "link": Profile.link,
        "sheet_counters": Profile.sheet_counters,
        "sheet_conditions": Profile.sheet_conditions,
        "sheet_values": Profile.sheet_values,
    },
    Boon: {
        "modifier": Boon.modifier,
        "again": Boon.again,
        "rote": Boon.rote,
    },
    Turn: {
        "terms": Turn.terms,
        "queue": Turn.queue,
        "rolled": Turn.rolled,
        "suffered": Turn.suffered,
        "guessing": Turn.guessing,
        "guesses": Turn.guesses,
        "right": Turn.right,
    },
    Terms: {
        "pool": Terms.pool,
        "consequence": Terms.consequence,
        "modifier": Terms.modifier,
        "story": Terms.story,
        "values": Terms.values,
    },
    Contest: {
        "waiting": Contest.waiting,
        "scores": Contest.scores,
    },
    Entry: {
        "kind": Entry.kind,
        "notes": Entry.notes,
        "rolled": Entry.rolled,
        "terms": Entry.terms,
        "catches": Entry.catches,
        "ending": Entry.ending,
        "strikes": Entry.strikes,
        "restores": Entry.restores,
    },
    Note: {
        "key": Note.key,
        "sight": Note.sight,
        "who": Note.who,
        "labels": Note.labels,
        "plain": Note.plain,
    },
    Who: {
        "id": Who.id,
        "name": Who.name,
        "hidden": Who.hidden,
    },
    Rolled: {
        "who": Rolled.who,
        "opponents": Rolled.opponents,
        "portrait": Rolled.portrait,
        "plan": Rolled.plan,
        "use": Rolled.use,
        "dice": Rolled.dice,
        "typed": Rolled.typed,
        "roll": Rolled.roll,
        "outcome": Rolled.outcome,
    },
    Plan: {
        "pool": Plan.pool,
        "size": Plan.size,
        "label": Plan.label,
        "cast": Plan.cast,
        "reasons": Plan.reasons,
    },
    Pool: {
        "traits": Pool.traits,
        "declared": Pool.declared,
        "specialty": Pool.specialty,
        "flat": Pool.flat,
        "specialties": Pool.specialties,
    },
    Cast: {
        "sides": Cast.sides,
        "dice": Cast.dice,
        "plus": Cast.plus,
        "succeed": Cast.succeed,
        "fumble": Cast.fumble,
        "again": Cast.again,
        "rote": Cast.rote,
        "keep": Cast.keep,
    },
    Reason: {
        "label": Reason.label,
        "amount": Reason.amount,
        "phrase": Reason.phrase,
        "of_me": Reason.of_me,
        "of_opponent": Reason.of_opponent,
        "group": Reason.group,
        "counts": Reason.counts,
    },
    Die: {
        "face": Die.face,
        "origin": Die.origin,
        "counts": Die.counts,
        "success": Die.success,
        "fumble": Die.fumble,
        "adds": Die.adds,
    },
    Roll: {
        "successes": Roll.successes,
        "fumbles": Roll.fumbles,
        "highest": Roll.highest,
        "lowest": Roll.lowest,
        "sum": Roll.sum,
        "total": Roll.total,
    },
    Trail: {
        "origin": Trail.origin,
        "back": Trail.back,
        "forward": Trail.forward,
        "acted": Trail.acted,
        "since": Trail.since,
        "latest": Trail.latest,
    },
    Latest: {
        "before": Latest.before,
        "entry": Latest.entry,
        "runner": Latest.runner,
        "open": Latest.open,
        "use": Latest.use,
        "victims": Latest.victims,
        "victim": Latest.victim,
        "worsen": Latest.worsen,
        "waits": Latest.waits,
    },
    Source: {
        "name": Source.name,
        "text": Source.text,
    },
}
