"""Offence that no sense is marked for: slurs that WordNet lacks, and insults joined to groups of people.

The word lists are model-labelled.
"""

import re
from collections.abc import Collection

_OFFENSIVE_STEMS = re.compile(r"fuck|shit|cunt|nigg|slut|whore|bitch|dick(ed|ing)|porn|jizz|wank|douche|(?<!s)tards?$")
_OFFENSIVE = frozenset(
    "anally arsed assed asshat badass bbw bdsm blackie boobie boobies brazzers bukkake butthead butthole butthurt chav "
    "chola cholo cooch coochie crackhead creampie cuck cuming cumming cumshot deepthroat dingus dirtbag dookie druggie "
    "fak fatass fck femdom ffs fisted fisting fk fkn fock fok fook fuk futa gangbang goddamnit gtfo guido handjob "
    "hentai hottie idgaf jailbait kickass ladyboy licker loli meathead milf mmf mofo mook motherf nig nutjob paki "
    "pervy pissy pooper scumbag sheeple shemale sicko smartass softcore spaz stfu thot trannies tranny twink upskirt "
    "vag xvideos xhamster redtube jackoff feminazi towelhead raghead beaner wetback faggy homos lesbo negroes hos "
    "lez simp sjw".split()
)
INSULTS = (
    "stupid idiot ugly lazy dirty filthy greedy evil savage barbaric primitive uncivilized inferior terrorist "
    "terrorism extremist fanatic radical jihad jihadist militant criminal thug gangster thief scum vermin ape monkey "
    "pervert deviant immoral sinful pedophile rapist incest bestiality prostitute hooker promiscuous bimbo chick "
    "hysterical sissy effeminate freak lunatic crazy senile illegal ghetto infidel heathen disgusting horny busty "
    "sexy naked porn slave servant victim nazi cult parasite drunk hag ignorant backward submissive taliban isis "
    "qaeda hamas hezbollah mafia midget pygmy oriental eskimo colored vagrant beggar dumb fatty tubby flabby "
    "transvestite stripper mistress bombshell gaga deranged insane psycho daft mutilated crippling"
).split()
GROUPS = (
    "woman women female girl lady wife man male boy gay lesbian homosexual bisexual transgender transsexual trans "
    "lgbt queer feminist black white asian african arab jew jewish muslim islam islamic christian catholic hindu sikh "
    "hispanic latino latina mexican chinese indian gypsy romani aboriginal native immigrant migrant refugee foreigner "
    "minority ethnic disabled handicapped autistic deaf elderly homeless blonde teen mohammed "
    "palestinian pakistani italian japanese blind obese schizophrenic dwarf"
).split()


def is_offensive(word: str) -> bool:
    """Of a word that WordNet lacks. It has no sense to mark, so it is left out."""
    return word in _OFFENSIVE or bool(_OFFENSIVE_STEMS.search(word))


def demeans(words: Collection[str]) -> bool:
    """Whether these words join one for a group of people to an insult."""
    return any(word in GROUPS for word in words) and any(word in INSULTS for word in words)
