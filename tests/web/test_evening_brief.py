"""An evening in brief, for the picture in the players' chat."""

from servers import Server


def test_it_tells_one_evening_and_no_secret(ide4):
    ide4.do("add Ada", "add Lurker --hidden", "write earlier --public", "evening Ambush")
    ide4.do("scene Ford", "write secret", "write Rain --public", "damage Lurker 500")
    ide4.do("hit Ada success cutting --by Lurker", "wound Ada gash", "evening", "damage Ada 500")
    with Server(ide4.path) as server:
        answer = server.call("GET", "/screen/evening-brief?number=2", server.token)
        missing = server.call("GET", "/screen/evening-brief?number=4", server.token)
    brief = answer.json()
    assert brief["title_text"] == "Evening 2: Ambush"
    assert brief["heroes"] == [{"name": "Ada", "dead": False}]
    (scene,) = brief["scenes"]
    assert (scene["text"], scene["lines"][0]) == ("Ford", {"text": "Rain", "kind": "written"})
    assert scene["lines"][1:] == [{"text": "Ada takes a wound: gash.", "kind": "prose"}]
    assert not [word for word in ("Lurker", "secret", "earlier") if word in answer.text]
    assert missing.json()["error"]["code"] == "no-such-evening"
