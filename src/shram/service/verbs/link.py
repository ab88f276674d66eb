"""Links for players."""

from typing import Annotated

from msgspec.structs import asdict

from shram.core.errors import Refusal
from shram.core.report import note
from shram.engine import who
from shram.engine.state import Anyone
from shram.engine.verb import conflict, missing, verb
from shram.engine.verbs.fields import Flag
from shram.service import access, addresses
from shram.service.invocation import Invocation
from shram.storage import links
from shram.views.answers import Answer


class Link(Answer, frozen=True, kw_only=True):
    url: str | None
    token: str | None
    trusted: bool = False


@verb("players", mode="service")
def link(
    invocation: Invocation,
    who: Annotated[Anyone, who.One()] | None = None,
    *,
    spectator: Flag = False,
    gm: Flag = False,
    revoke: Flag = False,
    trusted: Flag = False,
    untrusted: Flag = False,
) -> Link:
    owners = {
        "who": who and who.id,
        "spectator": spectator and access.SPECTATOR,
        "gm": gm and access.GM,
    }
    given = {field: str(owner) for field, owner in owners.items() if owner}
    if len(given) != 1:
        raise conflict(*list(given)[:2]) if given else missing("link", "who", "spectator")
    if trusted or untrusted:
        ways = {"trusted": trusted, "untrusted": untrusted, "revoke": revoke}
        named = [field for field, on in (ways | {"spectator": spectator, "gm": gm}).items() if on]
        if named[1:]:
            raise conflict(*named[:2])
    [owner], store = given.values(), invocation.file.store
    preview = invocation.settings.preview
    # The GM's old link works until the new one is used: a lost answer must not lock them out.
    is_deferred = revoke and gm and invocation.remote
    with invocation.transaction():
        table = access.table_of(links.tokens(store).get(access.GM, ""))
        if revoke:
            if owner not in links.tokens(store):
                raise Refusal("nothing-to-do.link")
            if is_deferred:
                owner += links.NEXT
            if not preview:
                links.revoke(store, owner)
            # The GM is never left without a link: theirs is replaced.
            if not gm:
                answer = invocation.answer(note("link-revoked"), preview=preview)
                return Link(**asdict(answer), url=None, token=None)
        if who and who.npc:
            raise Refusal("not-a-player")
        token = (
            links.tokens(store).get(owner.removesuffix(links.NEXT))
            if preview
            else links.grant(store, owner, access.new_token(table))
        )
        if (trusted or untrusted) and not preview:
            links.trust(store, owner, trusted=trusted)
        trusted = trusted or (not untrusted and owner in links.trusted(store))
        address = addresses.recorded_address(store)
    applies = {
        "link-revoked": revoke and not is_deferred,
        "link-replaced": is_deferred,
        "link": token,
        "link.trusted": trusted,
        "link.untrusted": untrusted,
    }
    notes = [note(key) for key, holds in applies.items() if holds]
    if not address or not (invocation.remote or addresses.is_listening(address)):
        likeliest = [*addresses.lan_addresses(), "127.0.0.1"][0]
        address = addresses.Address(f"http://{likeliest}:{addresses.USUAL_PORT}")
        notes.append(note("link-unserved"))
    elif "//127." in address.url:
        notes.append(note("link-local"))
    url = token and addresses.link_to(address.url, token)
    answer = invocation.answer(*notes, preview=preview)
    return Link(**asdict(answer), url=url, token=token, trusted=trusted)
