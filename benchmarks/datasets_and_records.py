"""The rating files of accuracy.py, who made them, the figures that others published, and what we aim at."""

WORDS = {
    "Word relatedness": ["mc30", "rg65", "ws353", "ws353-rel", "men-test"],
    "Word similarity and rare words": ["ws353-sim", "simlex999", "simverb-test", "rw2034"],
    "Words, on the tune files": ["men-dev", "mturk287", "simverb-dev"],
}
SENTENCES = {
    "Sentences, small files": ["sfwd", "sfwd-intact", "stss131", "stss65", "stss65-subset30", "li2006-examples"],
    "Sentences, large files": ["stsb-test", "sick-test", "sts14-tweet-news", "sts16-plagiarism", "semrel-test"],
    "Sentences, on the tune files": ["stsb-train", "stsb-dev", "sick-train", "semrel-train"],
}
SENSES = ["senseval2", "semeval2013", "semeval2007"]
TUNE = {"men-dev", "mturk287", "simverb-dev", "stsb-train", "stsb-dev", "sick-train", "semrel-train", "semeval2007"}

CREDITS = {
    "mc30": "Miller and Charles 1991",
    "rg65": "Rubenstein and Goodenough 1965",
    "ws353": "Finkelstein et al. 2002",
    **dict.fromkeys(["ws353-rel", "ws353-sim"], "Finkelstein et al. 2002, split by Agirre et al. 2009"),
    **dict.fromkeys(["men-test", "men-dev"], "Bruni, Tran and Baroni 2014"),
    "simlex999": "Hill, Reichart and Korhonen 2015. It shares 31 pairs with men-dev and 28 with simverb-dev",
    **dict.fromkeys(["simverb-test", "simverb-dev"], "Gerz et al. 2016"),
    "rw2034": "Luong, Socher and Manning 2013",
    "mturk287": "Radinsky et al. 2011",
    "sfwd": "Chandran, Crockett and McLean 2014. In ten rows, a language model restored text that was lost to OCR",
    "sfwd-intact": "The other rows of sfwd",
    "stss131": "O'Shea, Bandar and Crockett 2013",
    **dict.fromkeys(["stss65", "stss65-subset30"], "O'Shea, Bandar, Crockett and McLean 2009; Li et al. 2006"),
    "li2006-examples": "Li et al. 2006. These are the outputs of their STASIS, not human ratings",
    "stsb-test": "Cer et al. 2017. It shares 12 pairs with stsb-train",
    **dict.fromkeys(["stsb-train", "stsb-dev"], "Cer et al. 2017"),
    "sick-test": "Marelli et al. 2014. It shares 73 pairs with sick-train",
    "sick-train": "Marelli et al. 2014",
    "sts14-tweet-news": "Agirre et al. 2014, with text from Guo et al. 2013",
    "sts16-plagiarism": "Agirre et al. 2016, with text from Clough and Stevenson 2011",
    **dict.fromkeys(["semrel-train", "semrel-test"], "Abdalla, Vishnubhotla and Mohammad 2023; Ousidhoum et al. 2024"),
    "senseval2": "Edmonds and Cotton 2001, in the format of Raganato, Camacho-Collados and Navigli 2017",
    "semeval2013": "Navigli, Jurgens and Vannella 2013, in the same format",
    "semeval2007": "Pradhan et al. 2007, in the same format",
}

_RECORDS = ("mc30", "rg65", "ws353", "men-test", "simlex999", "simverb-test")
PUBLISHED = {
    "Hughes and Ramage 2007, link-zkl on WordNet 2.1": {"mc30": ".904", "rg65": ".817", "ws353": ".552"},
    "UKB": {
        **dict(zip(_RECORDS, (".894", ".858", ".606", ".669", ".497", ".499"), strict=True)),
        **{"senseval2": "68.8", "semeval2013": "68.8", "semeval2007": "53.0"},
    },
    "Best of any kind that we found": dict(zip(_RECORDS, (".935", ".902", ".821", ".859", ".76", ".672"), strict=True)),
}

_HUMAN_RATED = [name for names in SENTENCES.values() for name in names if name not in {*TUNE, "li2006-examples"}]
AIMS = [
    ("related", "spearman", {"rg65": 0.91, "ws353": 0.83, "men-test": 0.87, "rw2034": 0.61}),
    ("similar", "spearman", {"simlex999": 0.76, "simverb-test": 0.68}),
    ("hybrid", "spearman", {"rg65": 0.91, "ws353": 0.84, "men-test": 0.885}),
    ("align", "pearson", {"sfwd": 0.83, "stss131": 0.88}),
    ("align", "spearman", {"stsb-test": 0.82, "sick-test": 0.70}),
    ("fast", "pearson", {"sfwd": 0.735}),
    ("fast", "pearson", {"sfwd": "stasis"}),
    ("align-hybrid", "pearson", {"sfwd": 0.88}),
    ("align-hybrid", "spearman", {"stsb-test": 0.84}),
    ("align-hybrid", "spearman", dict.fromkeys(_HUMAN_RATED, "all-MiniLM-L6-v2")),
    ("disambiguate", "f1", {"senseval2": 72, "semeval2013": 72}),
]
