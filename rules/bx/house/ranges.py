from rules.bx.swing import Swing, attack_rule
from rules.gear.wares import reaches_of
from rules.table.system import Chip, Modifier
from rules.table.table import Table

NEAREST = 5
BANDS = {1: "short range", 0: "medium range", -1: "long range"}
RANGE = Chip("range", "Range", {1: "Short", 0: "Medium", -1: "Long"}, missile=True)
FEET = Chip("feet", "Or in feet", most=9_999, missile=True)


@attack_rule(RANGE, FEET)
def ranges(t: Table, swing: Swing) -> None:
    if not swing.weapon.missile:
        return
    band, feet = swing.has("range"), swing.has("feet")
    reaches = swing.weapon.reaches or reaches_of(t.book, swing.ware)
    if feet and reaches:
        t.require(feet >= NEAREST, "ranges", f"There is no shot under {NEAREST} ft.")
        t.require(feet <= reaches[-1], "ranges", f"{swing.weapon.name} reaches {reaches[-1]} ft at most.")
        band = next((band for band, most in zip(BANDS, reaches, strict=False) if feet <= most), -1)
    if t.game.fight and t.game.fight.low_ceiling:
        t.require(band >= 0, "ranges", "The low ceiling bars long shots.")
    swing.to_hit.append(Modifier(BANDS[band], band))
