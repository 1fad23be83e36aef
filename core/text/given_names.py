"""Common given names. The tagger's lexicon has many of them as nouns too: a john, a bob."""

WORDS_AND_NAMES = frozenset(
    "amber art bill carol chase chuck cliff daisy dawn dean drew faith frank gene grace grant guy hazel heather holly "
    "hope iris ivy jack jade joy lily mark miles nick olive pat pearl penny ray rich rob robin rose ruby sandy sue "
    "violet wade".split()
)
"""These start a sentence as ordinary words about as often."""

GIVEN_NAMES = WORDS_AND_NAMES | frozenset(
    "adam alan alex alice amanda amy andrew ann anna anne anthony barbara ben betty billy bob bobby brad brian carl "
    "charles charlie charlotte chris dan daniel dave david dick donald ed edward elizabeth emily emma eric eve fred "
    "gary george hank harry helen henry jacob james jane jason jay jean jeff jennifer jenny jerry jessica jill jim "
    "jimmy joe john johnny jon joseph josh julia karen kate ken kevin kim larry laura lee linda lisa lucy luke maria "
    "martin mary matt matthew michael mike molly nancy olivia oliver oscar patricia paul pete peter rachel ralph "
    "richard rick robert roger ruth ryan sally sam sarah scott sophie stephen steve susan ted terry thomas tim timothy "
    "toby tom tommy tony victor victoria warren william".split()
)
