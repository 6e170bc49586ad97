from bs4 import BeautifulSoup


def test_a_player_is_offered_the_languages_that_their_characters_speak(w):
    w.do("bob", "choose_languages", creature=w.id("Mab"), languages=["Elvish"])
    for who, languages in (("ann", ["Common"]), ("bob", ["Common", "Elvish"])):
        assert 'href="#speak"' in w.get(who, "drawer/more").text
        page = BeautifulSoup(w.get(who, "drawer/speak").text, "html.parser")
        assert [each.text for each in page.select("option")] == languages
        assert w.do(who, "speak", language=languages[-1], text="Run").log
