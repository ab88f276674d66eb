"""Field types that many verbs share."""

from typing import Annotated, get_args

from shram.core.text import LONGEST_NOTE
from shram.engine import field_types, who
from shram.engine.seating import MOST_COPIES, SIDES
from shram.engine.state import Anyone, Gender

Each = Annotated[Anyone, who.Each()]
One = Annotated[Anyone, who.One()]
Many = Annotated[list[Anyone], who.Many()]

Flag = Annotated[bool, field_types.Flag()]
Name = Annotated[str, field_types.Name()]
Label = Annotated[str, field_types.Text()]
Sentence = Annotated[str, field_types.Text(LONGEST_NOTE)]
Whole = Annotated[int, field_types.Number()]
Count = Annotated[int, field_types.Number(0)]
Positive = Annotated[int, field_types.Number(1)]
Amount = Annotated[int, field_types.Amount()]
Time = Annotated[int, field_types.Duration()]
Side = Annotated[str, field_types.Word("side", SIDES)]
ChosenGender = Annotated[Gender, field_types.Word("gender", get_args(Gender))]
Copies = Annotated[int, field_types.Number(1, MOST_COPIES)]
# These two change no result. They are kept in the entry, for the story.
Cause = Label
Helper = One
