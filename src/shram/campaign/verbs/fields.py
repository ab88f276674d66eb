"""Field types that many verbs share."""

from typing import Annotated, Any

from shram.campaign import kinds, who
from shram.campaign.play import Play
from shram.campaign.state import Anyone

AnyPlay = Play[Any]
Each = Annotated[Anyone, who.Each()]
One = Annotated[Anyone, who.One()]
Many = Annotated[list[Anyone], who.Many()]

Flag = Annotated[bool, kinds.Flag()]
Name = Annotated[str, kinds.Name()]
Label = Annotated[str, kinds.Text()]
Sentence = Annotated[str, kinds.Text(500)]
Whole = Annotated[int, kinds.Number()]
Count = Annotated[int, kinds.Number(0)]
Positive = Annotated[int, kinds.Number(1)]
Copies = Annotated[int, kinds.Number(1, 1000)]
