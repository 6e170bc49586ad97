from rules.effects.registry import passive_rule
from rules.state.effects import Deflect

passive_rule(
    Deflect, lambda book, effect: f"{'sends back' if effect.back else 'soaks up'} any {' or '.join(effect.of)}"
)
