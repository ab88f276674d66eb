"""Field types of the verbs of «Реколонизация»."""

from typing import Annotated

from shram.core.errors import NotUnderstood
from shram.core.text import fold
from shram.engine import field_types, who
from shram.engine.decide import WorkingState
from shram.engine.state import Character
from shram.games.recolonization.rules.pools import LARGEST_POOL
from shram.games.recolonization.rules.sheet import Sheet
from shram.games.recolonization.rules.values import DAMAGES, Damage, Rules


class Marks(field_types.Kind[str]):
    """A track as it is drawn, such as `*XX//`, in either alphabet."""

    _SAME = str.maketrans("х×\\_-0", "xx/...")

    def read(self, raw: object, scope: field_types.Scope) -> str:
        marks = fold(field_types.as_text(raw)).translate(self._SAME).upper()
        if marks.strip("*X/."):
            raise NotUnderstood("bad-track", text=str(raw))
        return marks or "."


TrackWork = WorkingState[Rules]
Survivor = Character[Sheet]
Each = Annotated[Survivor, who.Each()]
One = Annotated[Survivor, who.One()]
Part = Annotated[str, field_types.Text(hints="part")]
_SIZE = field_types.NamedNumber("size", "size", low=1)
Size = Annotated[int, _SIZE]
NewSize = Annotated[field_types.Adjustment, field_types.Adjustable(_SIZE)]
NewStamina = Annotated[field_types.Adjustment, field_types.Adjustable(field_types.Number(0))]
DamageType = Annotated[Damage, field_types.Word("damage", DAMAGES)]
PoolSize = Annotated[int, field_types.Number(-LARGEST_POOL, LARGEST_POOL)]
