"""Compiles `track` blocks."""

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.symbols import Declaration
from headlong.language.compiler.context import Compiler
from headlong.language.model.names import normalize_name
from headlong.language.model.ruleset import Track
from headlong.language.syntax.blocks import Line


def compile_tracks(compiler: Compiler) -> dict[str, Track]:
    used_counters: set[str] = set()
    return {
        declaration.name: track
        for declaration in compiler.symbols.get_declarations("track")
        if (track := _compile_track(compiler, declaration, used_counters))
    }


def _compile_track(compiler: Compiler, declaration: Declaration, used_counters: set[str]) -> Track | None:
    """Adds the track's counters to `used_counters`, because a counter belongs to at most one track."""
    boxes_line = compiler.get_single_line(declaration, "boxes")
    holds_line = compiler.get_single_line(declaration, "holds")
    if boxes_line is None:
        compiler.report_missing_line(declaration, Message("how many boxes it has"), "boxes 5")
        return None
    if holds_line is None:
        names = [field.name for field in compiler.fields["field"].values() if field.kind == "counter"]
        compiler.report_missing_line(
            declaration, Message("what fills it"), f"holds {names[-1] if names else 'COUNTER'}"
        )
        return None
    counters = []
    for name in holds_line.children:
        if normalize_name(name) in used_counters:
            fix = Message("A counter fills one track, once.")
            compiler.report_error(holds_line, name, Message(t'"{name}" is already in a track.'), fix)
        elif counter := compiler.symbols.resolve_field("counter", holds_line, name):
            if compiler.fields["field"][counter.name].may_be_negative:
                cause = Message(t'"{name}" may be negative, so it cannot fill boxes.')
                compiler.report_error(holds_line, name, cause, Message('Remove "may be negative" from that counter.'))
            counters.append(counter.name)
            used_counters.add(counter.name)
    overflow = tuple(_compile_overflow(compiler, line, holds_line) for line in declaration.get_lines("overflow"))
    boxes = compiler.compile_number(boxes_line, boxes_line.children[0], scopes.BOXES)
    about = compiler.compile_about(declaration)
    return Track(declaration.name, declaration.label, boxes, tuple(counters), overflow, about)


def _compile_overflow(compiler: Compiler, line: Line, holds_line: Line) -> tuple[str, str]:
    track_counters = set(map(normalize_name, holds_line.children))
    old_counter, new_counter = map(normalize_name, line.children)
    unknown_name = next((name for name in line.children if normalize_name(name) not in track_counters), None)
    if unknown_name or old_counter == new_counter:
        fix = Message(t"Name two different counters of line {holds_line.number}.")
        compiler.report_error(
            line, unknown_name, Message("A box can only turn into another counter of its track."), fix
        )
    return old_counter, new_counter
