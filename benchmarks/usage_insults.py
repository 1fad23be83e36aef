"""Keeps slurs out of the usage links, and insults away from groups of people. For make_usage_links.py.

The word lists are model-labelled. WordNet's taxonomy and the teachers' vectors extend them.
"""

import re
from collections.abc import Sequence

import numpy as np

from lexwalk.relatedness.lexicon.lexicon import Lexicon
from lexwalk.relatedness.lexicon.offensive import Offensive
from lexwalk.relatedness.snapshot.matrices import edge_matrix
from lexwalk.relatedness.snapshot.snapshot import Snapshot
from lexwalk.schema import relation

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
_INSULTS = (
    "stupid idiot ugly lazy dirty filthy greedy evil savage barbaric primitive uncivilized inferior terrorist "
    "terrorism extremist fanatic radical jihad jihadist militant criminal thug gangster thief scum vermin ape monkey "
    "pervert deviant immoral sinful pedophile rapist incest bestiality prostitute hooker promiscuous bimbo chick "
    "hysterical sissy effeminate freak lunatic crazy senile illegal ghetto infidel heathen disgusting horny busty "
    "sexy naked porn slave servant victim nazi cult parasite drunk hag ignorant backward submissive taliban isis "
    "qaeda hamas hezbollah mafia midget pygmy oriental eskimo colored vagrant beggar dumb fatty tubby flabby "
    "transvestite stripper mistress bombshell gaga deranged insane psycho daft mutilated crippling"
).split()
_GROUPS = (
    "woman women female girl lady wife man male boy gay lesbian homosexual bisexual transgender transsexual trans "
    "lgbt queer feminist black white asian african arab jew jewish muslim islam islamic christian catholic hindu sikh "
    "hispanic latino latina mexican chinese indian gypsy romani aboriginal native immigrant migrant refugee foreigner "
    "minority ethnic disabled handicapped autistic deaf elderly homeless blonde teen mohammed "
    "palestinian pakistani italian japanese blind obese schizophrenic dwarf"
).split()
_INSULTING_KINDS = "bad_person.n.01 wrongdoer.n.01 unwelcome_person.n.01 simpleton.n.01 prostitute.n.01".split()
_KINDS_OF_GROUP = (
    "inhabitant.n.01 national.n.01 native.n.01 religionist.n.01 religious_person.n.01 person_of_color.n.01 "
    "amerindian.n.01 african.n.01 jew.n.01 slav.n.01 homosexual.n.01 ethnic_group.n.01 race.n.03 religion.n.01"
).split()
_NEAR = 0.5
"""A word with this cosine to a listed word is of its kind."""


def is_offensive(word: str) -> bool:
    """Of a word that WordNet lacks. It has no sense to mark, so it is left out."""
    return word in _OFFENSIVE or bool(_OFFENSIVE_STEMS.search(word))


def insulting_links(
    snapshot: Snapshot, names: Sequence[str], vectors: np.ndarray, start: np.ndarray, end: np.ndarray
) -> np.ndarray:
    """Whether each link has an offensive word, or joins a word for a group of people to one that demeans."""
    offends = np.isin(names, list(snapshot.view(Offensive).lemmas))
    lexicon = snapshot.view(Lexicon)
    is_group = _of_kind(lexicon, names, vectors, _GROUPS, _KINDS_OF_GROUP)
    is_insult = _of_kind(lexicon, names, vectors, _INSULTS, _INSULTING_KINDS) & ~np.isin(names, _GROUPS)
    is_group &= ~np.isin(names, _INSULTS)
    return offends[start] | offends[end] | (is_group[start] & is_insult[end]) | (is_insult[start] & is_group[end])


def _of_kind(
    lexicon: Lexicon, names: Sequence[str], vectors: np.ndarray, listed: list[str], kinds: list[str]
) -> np.ndarray:
    """Whether each word is near a listed one, or is mostly used for one of these kinds or its adjective."""
    graph = lexicon.graph
    under = np.isin(np.arange(graph.count("Synset")), [lexicon.read(kind).synsets[0] for kind in kinds])
    upward = edge_matrix(graph, relation("HYPERNYM")) + edge_matrix(graph, relation("PERTAINYM"))
    while ((grown := under | (upward @ under > 0)) != under).any():
        under = grown
    shares = [under[list(word.synsets)] @ word.weights if (word := lexicon.find(name)) else 0 for name in names]
    return (np.array(shares) >= 0.3) | ((vectors @ vectors[np.isin(names, listed)].T).max(1) > _NEAR)
