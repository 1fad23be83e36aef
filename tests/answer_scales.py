"""Answer scales in their usual wordings, each from lowest to highest."""

_WORDINGS = {
    "agreement": """
        Strongly disagree, Disagree, Neither agree nor disagree, Agree, Strongly agree
        Strongly disagree, Disagree, Somewhat disagree, Neutral, Somewhat agree, Agree, Strongly agree
        Completely disagree, Mostly disagree, Slightly disagree, Undecided, Slightly agree, Mostly agree, Fully agree
        Disagree strongly, Disagree a little, Neither agree or disagree, Agree a little, Agree strongly
        Definitely disagree, Tend to disagree, Not sure, Tend to agree, Definitely agree
        I do not agree at all, I don't agree, No opinion, I partly agree, I agree, I couldn't agree more
        Strongly oppose, Somewhat oppose, Neutral, Somewhat support, Strongly support""",
    "satisfaction": """
        Very dissatisfied, Dissatisfied, Neither satisfied nor dissatisfied, Satisfied, Very satisfied
        Extremely dissatisfied, Somewhat dissatisfied, Neutral, Somewhat satisfied, Extremely satisfied
        Very unsatisfied, Unsatisfied, Unsure, Fairly satisfied, Completely satisfied
        Not at all satisfied, Slightly satisfied, Moderately satisfied, Very satisfied, Completely satisfied
        Not at all satisfied, Not satisfied, Not very satisfied, OK, Satisfied, Delighted
        Very unhappy, Unhappy, Neither happy nor unhappy, Happy, Very happy
        Hate it, Dislike it, Neither like nor dislike, Like it, Love it""",
    "likelihood": """
        Very unlikely, Unlikely, Neither likely nor unlikely, Likely, Very likely
        Extremely unlikely, Somewhat unlikely, Neutral, Somewhat likely, Extremely likely
        Not at all likely, Not so likely, Somewhat likely, Very likely, Extremely likely
        Not at all likely, Slightly likely, Moderately likely, Quite likely, Completely likely
        Not at all likely, Unlikely, Not sure, Likely, Almost certain
        Definitely not, Probably not, Possibly, Probably, Very probably, Definitely
        Definitely won't, Probably won't, Might or might not, Probably will, Definitely will
        Impossible, Improbable, Even chance, Probable, Certain""",
    "frequency": """
        Never, Rarely, Sometimes, Often, Always
        Never, Very rarely, Rarely, Occasionally, Frequently, Very frequently
        Never, Seldom, About half the time, Usually, Always
        Never, Once in a while, About half the time, Most of the time, Always
        Never, Almost never, Sometimes, Fairly often, Very often
        Never, Almost never, Occasionally, Almost every time, Every time
        None of the time, A little of the time, Some of the time, Most of the time, All of the time
        Not at all often, Not so often, Somewhat often, Very often, Extremely often
        Never, Yearly, Monthly, Weekly, Daily""",
    "goodness": """
        Very poor, Poor, Fair, Good, Excellent
        Poor, Fair, Good, Very good, Excellent
        Very bad, Bad, Neither good nor bad, Good, Very good
        Very poor, Poor, Neutral, Good, Very good
        Terrible, Poor, Average, Good, Outstanding
        Very poor, Poor, Acceptable, Good, Very good
        Far below average, Below average, Average, Above average, Far above average
        Much worse, Somewhat worse, About the same, Somewhat better, Much better
        Very low quality, Low quality, Neither high nor low quality, High quality, Very high quality""",
    "importance": """
        Not at all important, Slightly important, Moderately important, Very important, Extremely important
        Not important, Slightly important, Moderately important, Important, Very important
        Not at all important, Not so important, Somewhat important, Very important, Extremely important
        Very unimportant, Unimportant, Neither important nor unimportant, Important, Very important
        Not important at all, Of little importance, Of average importance, Very important, Absolutely essential
        Not at all important, Low importance, Slightly important, Neutral, Moderately important, Very important
        Not a priority, Low priority, Medium priority, High priority, Essential""",
    "difficulty": """
        Very easy, Easy, Neither easy nor difficult, Difficult, Very difficult
        Extremely easy, Somewhat easy, Neutral, Somewhat hard, Extremely hard""",
    "price": "Free, Very cheap, Cheap, Reasonable, A bit pricey, Expensive, Far too expensive",
    "speed": "Much too slow, Slow, A little slow, Average, Fast, Very fast, Instant",
}
ANSWER_SCALES = [
    (category, line.strip().split(", ")) for category, lines in _WORDINGS.items() for line in lines.strip().splitlines()
]
