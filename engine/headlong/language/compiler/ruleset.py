"""Compiles a chain of parsed files into a `Ruleset`, running each analysis and compiler pass in order."""

import hashlib
from collections.abc import Callable, Sequence
from dataclasses import replace

from headlong.i18n.source_messages import Message
from headlong.language.analysis import scopes
from headlong.language.analysis.check_warnings import check_named_rolls
from headlong.language.analysis.effect_cycles import check_effect_cycles
from headlong.language.analysis.feature_warnings import check_features_exist
from headlong.language.analysis.inheritance import LayerMerger
from headlong.language.analysis.no_effect_warnings import check_declarations_have_effect
from headlong.language.analysis.outcome_coverage import check_outcome_coverage
from headlong.language.analysis.requirements import check_requirements
from headlong.language.analysis.row_warnings import check_rows
from headlong.language.analysis.symbols import Declaration, SymbolTable
from headlong.language.analysis.text_warnings import check_block_text
from headlong.language.analysis.trait_dependencies import check_trait_dependencies
from headlong.language.compiler import actions, adjustments, declarations, settings
from headlong.language.compiler.checks import compile_check
from headlong.language.compiler.complications import compile_complication
from headlong.language.compiler.context import Compiler
from headlong.language.compiler.dice import check_dice_can_succeed, compile_all_dice
from headlong.language.compiler.examples import ExampleCompiler
from headlong.language.compiler.fields import compile_runner_fields, declare_fields
from headlong.language.compiler.inherited_blocks import drop_invalid_inherited_blocks
from headlong.language.compiler.pools import compile_contest_pools, compile_pool_shapes
from headlong.language.compiler.teams import compile_team_style
from headlong.language.compiler.tracks import compile_tracks
from headlong.language.compiler.translations import TranslationBuilder
from headlong.language.model.diagnostics import Advice, SourceLocation
from headlong.language.model.ruleset import Group, Ruleset, Source, Translation
from headlong.language.syntax.blocks import Layer, ParsedFile, unquote_text
from headlong.language.syntax.collector import DiagnosticCollector


def compile_chain(chain: Sequence[ParsedFile]) -> Ruleset:
    """Compile the first file of `chain`, which extends the others in order. Raises `RulesetError`."""
    diagnostics = _collect_syntax_errors(chain)
    layers = [layer for file in chain for layer in file.layers]
    symbols, translations = merge_layers(layers, diagnostics)
    fields = declare_fields(symbols)
    if extends_line := layers[0].extends_line:
        drop_invalid_inherited_blocks(symbols, fields, extends_line.locate())
    compiler = Compiler(symbols, fields)
    ruleset = _compile_declarations(compiler, tuple(file.source for file in chain), layers, translations)
    diagnostics.raise_if_errors()
    check_requirements(symbols, ruleset)
    check_effect_cycles(symbols, ruleset)
    diagnostics.raise_if_errors()
    for block in layers[0].blocks:
        check_block_text(block, diagnostics)
    check_declarations_have_effect(symbols, compiler.intervals, ruleset)
    check_features_exist(symbols, ruleset)
    check_named_rolls(symbols, ruleset)
    return replace(ruleset, warnings=diagnostics.get_sorted())


def _collect_syntax_errors(chain: Sequence[ParsedFile]) -> DiagnosticCollector:
    diagnostics = DiagnosticCollector()
    for file in chain:
        diagnostics.unparsed_words |= file.unparsed_words
        for error in file.diagnostics:
            location = SourceLocation(error.file, error.line, error.column, error.source_line)
            diagnostics.add_error(location, error.cause, Advice(error.fix, error.suggestions))
    if "extends" in chain[-1].unparsed_words:  # Every inherited name would be reported as unknown.
        diagnostics.raise_if_errors()
    return diagnostics


def merge_layers(
    layers: Sequence[Layer], diagnostics: DiagnosticCollector
) -> tuple[SymbolTable, dict[str, Translation]]:
    symbols = SymbolTable(diagnostics)
    merger, translations = LayerMerger(symbols), TranslationBuilder(symbols)
    for depth, layer in reversed(list(enumerate(layers))):
        merger.merge(layer, depth)
        translations.add_layer(layer, is_inherited=depth > 0)
    return symbols, translations.build()


def _compile_declarations(
    compiler: Compiler, sources: tuple[Source, ...], layers: Sequence[Layer], translations: dict[str, Translation]
) -> Ruleset:
    """Return the ruleset without its warnings. It is valid only if `compiler.diagnostics` has no errors."""
    symbols, diagnostics = compiler.symbols, compiler.diagnostics
    title_block = symbols.namespaces["setting"].get("ruleset")
    is_playable = not (title_block and compiler.get_single_line(title_block, "only_for_extending"))

    dice, pool_shapes = compile_all_dice(compiler), compile_pool_shapes(compiler)
    for definition in symbols.get_declarations("define", "kind of pool"):
        compiler.count_nodes(definition.header, compiler.definitions.check(definition))
    fields = compile_runner_fields(compiler)
    categories = _compile_namespace(compiler, "category", adjustments.compile_category)
    modifiers = _compile_namespace(compiler, "modifier", adjustments.compile_modifier, dice)
    conditions = _compile_namespace(compiler, "condition", adjustments.compile_condition, dice)
    outcomes = _compile_namespace(compiler, "outcome", declarations.compile_outcome)
    checks = _compile_namespace(compiler, "check", compile_check, dice)
    actions_by_name = _compile_namespace(
        compiler, "check", actions.compile_action, actions.collect_offered_names(symbols)
    )
    check_trait_dependencies(symbols, fields, [*modifiers.values(), *conditions.values()])
    if not diagnostics.has_errors:
        check_outcome_coverage(symbols, compiler.intervals, outcomes)
        check_rows(symbols, compiler.intervals, categories)
        check_dice_can_succeed(compiler, dice)

    # A line that did not parse may be the declaration that seems to be missing.
    is_fully_parsed, file_start = not diagnostics.unparsed_words, SourceLocation(layers[0].file)
    if is_fully_parsed and len(layers) == 1 and not layers[0].blocks:
        fix = Message('Start from another ruleset with a line such as "extends physical".')
        diagnostics.add_error(file_start, Message("This file is empty, or has only comments."), fix)
    elif is_fully_parsed and is_playable:
        location = title_block.header.locate() if title_block else file_start
        settings.check_required_declarations(symbols, location, Message("be played"))
    uses_edge = settings.is_edge_enabled(symbols)
    contest = settings.compile_contest(compiler) if uses_edge else None
    example_blocks = [block for block in layers[0].blocks if block.header.kind == "example"]
    if is_fully_parsed and example_blocks and not is_playable:
        settings.check_required_declarations(symbols, example_blocks[0].header.locate(), Message("run examples"))

    movement, unit = settings.parse_movement(symbols)
    return Ruleset(
        name=sources[0].name,
        title=(title_block and unquote_text(title_block.arguments[0])) or sources[0].name,
        about=compiler.compile_about(title_block) if title_block else "",
        sources=sources,
        digest=hashlib.sha256(ascii([tuple(source) for source in sources]).encode()).hexdigest(),
        groups=_collect_labels(symbols, "group"),
        fields=fields,
        scene_fields=compiler.fields["scene field"],
        turn_fields=compiler.fields["turn field"],
        tracks=compile_tracks(compiler),
        target=settings.compile_target(compiler),
        minimum_target=settings.parse_minimum_target(symbols),
        categories=categories,
        pools=pool_shapes,
        dice=dice,
        modifiers=modifiers,
        outcomes=outcomes,
        choices=_compile_namespace(compiler, "choice", declarations.compile_choice, dice),
        conditions=conditions,
        consequences=_compile_namespace(compiler, "consequence", declarations.compile_consequence),
        default_consequence=settings.resolve_default_consequence(symbols),
        uses_edge=uses_edge,
        order=settings.compile_number_setting(compiler, "order by", scopes.ORDER),
        has_unordered_ties=settings.has_unordered_ties(symbols),
        roller_predicate=settings.compile_roller_predicate(compiler),
        contest=contest,
        contest_pools=compile_contest_pools(compiler, pool_shapes) if contest else (),
        rules=_compile_namespace(compiler, "rule", declarations.compile_rule),
        endings=_compile_namespace(compiler, "ending", declarations.compile_ending),
        options=_compile_namespace(compiler, "option", declarations.compile_option),
        complications=_compile_namespace(compiler, "complication", compile_complication, pool_shapes),
        team_styles=_compile_namespace(compiler, "team", compile_team_style),
        actions=actions_by_name,
        checks=checks,
        actions_each_turn=settings.compile_number_setting(compiler, "actions each turn", scopes.ACTIONS_EACH_TURN),
        usual_actions=actions.compile_usual_actions(compiler),
        usual_pool_score=actions.compile_usual_pool_score(compiler),
        has_turn_roll=settings.has_turn_roll(symbols),
        has_target=settings.has_target(symbols),
        hidden_total=settings.compile_hidden_total(compiler),
        movement=movement,
        unit=unit,
        start_position=settings.compile_number_setting(compiler, "runners start at", scopes.START_POSITION),
        location_fields=compiler.fields["location field"],
        terrains=_collect_labels(symbols, "terrain"),
        translations=translations,
        playable=is_playable,
        examples=tuple(map(ExampleCompiler(compiler, pool_shapes).compile, example_blocks)),
        dependencies=frozenset(compiler.dependencies),  # must follow every argument that compiles a formula
        warnings=(),
    )


def _collect_labels(symbols: SymbolTable, namespace: str) -> dict[str, Group]:
    return {name: Group(name, declaration.label) for name, declaration in symbols.namespaces[namespace].items()}


def _compile_namespace[Result, *Arguments](
    compiler: Compiler,
    namespace: str,
    compile_declaration: Callable[[Compiler, Declaration, *Arguments], Result | None],
    *arguments: *Arguments,
) -> dict[str, Result]:
    """Compile each declaration of `namespace`, by name, omitting those for which the result is None."""
    return {
        declaration.name: result
        for declaration in compiler.symbols.get_declarations(namespace)
        if (result := compile_declaration(compiler, declaration, *arguments)) is not None
    }
