"""Sentences written for the tests: a sentence, a paraphrase of it, and near copies that say something else."""

CONTRASTS = {
    "negation": [
        ("The shop is open.", "The store is open.", "The shop is not open."),
        ("The shop is open.", "The store is open.", "The shop isn\u2019t open."),
        ("The film was good.", "The movie was great.", "The film was not good."),
        ("I like this phone.", "I love this telephone.", "I don't like this phone."),
        ("She bought a car yesterday.", "Yesterday she purchased an automobile.", "She didn't buy a car yesterday."),
        ("Someone is singing.", "A person is singing.", "Nobody is singing."),
        ("A child is playing outside.", "A kid is playing outdoors.", "No child is playing outside."),
        ("He went out with his coat.", "He went out with his jacket.", "He went out without his coat."),
        ("You can park here.", "You may park here.", "You cannot park here."),
        ("The engine started.", "The motor started.", "The engine failed to start."),
        ("I have been to Rome.", "I have visited Rome.", "I have never been to Rome."),
        ("the app works on my phone", "the application runs on my phone", "the app doesnt work on my phone"),
        (
            "The drug is safe for children.",
            "The medicine is safe for kids.",
            "The drug is no longer safe for children.",
        ),
        (
            "After a long debate on Tuesday the committee approved the plan to build a bridge across the river.",
            "After a lengthy discussion on Tuesday the panel approved the plan to construct a bridge over the river.",
            "After a long debate on Tuesday the committee did not approve the plan to build a bridge across the river.",
        ),
    ],
    "opposite": [
        ("The shop is open.", "The store is open.", "The shop is closed."),
        ("Prices rose sharply in March.", "Prices climbed steeply in March.", "Prices fell sharply in March."),
        ("She is happy with the result.", "She is pleased with the outcome.", "She is unhappy with the result."),
        ("Our team won the match.", "Our squad won the match.", "Our team lost the match."),
        ("I love this song.", "I adore this tune.", "I hate this song."),
        ("The box is heavy.", "The carton is heavy.", "The box is light."),
        ("Take the pill before dinner.", "Take the tablet before supper.", "Take the pill after dinner."),
        ("Turn the light on.", "Switch on the light.", "Turn the light off."),
        ("How do I subscribe to the list?", "How can I subscribe to the list?", "How do I unsubscribe to the list?"),
        ("The court accepted the offer.", "The tribunal accepted the proposal.", "The court rejected the offer."),
        ("The task is easy.", "The job is simple.", "The task is difficult."),
        ("The student passed the exam.", "The pupil passed the test.", "The student failed the exam."),
        ("The hotel is cheap.", "The hotel is inexpensive.", "The hotel is expensive."),
        ("The man is rich.", "The man is wealthy.", "The man is poor."),
    ],
    "degree": [
        ("The soup is hot.", "The broth is hot.", "The soup is cold."),
        ("She lives in a huge house.", "She lives in an enormous home.", "She lives in a tiny house."),
        ("He always walks to work.", "He constantly walks to work.", "He rarely walks to work."),
        ("The service was excellent.", "The service was superb.", "The service was terrible."),
        ("A huge dog chased a tiny cat.", "A giant dog pursued a minute cat.", "A tiny dog chased a huge cat."),
    ],
    "number": [
        ("I have 3 children.", "I have three kids.", "I have 5 children."),
        ("The bike costs $250.", "The bicycle costs two hundred and fifty dollars.", "The bike costs $520."),
        ("The war ended in 1945.", "The conflict ended in 1945.", "The war ended in 1946."),
        ("Sales grew by 10%.", "Sales increased by ten percent.", "Sales grew by 40%."),
        ("She finished first.", "She ended 1st.", "She finished third."),
        ("We saw 2 cats and 2 dogs.", "We saw two dogs and two cats.", "We saw 2 cats and 3 dogs."),
    ],
    "name": [
        ("The doctor flew to Paris.", "The physician flew to Paris.", "The doctor flew to London."),
        ("We met Zorblat at the shop.", "We met Zorblat at the store.", "We met Quimmox at the shop."),
        ("She moved to the United States.", "She moved to the U.S.", "She moved to Canada."),
    ],
    "roles": [
        ("The dog bit the man.", "The man was bitten by the dog.", "The man bit the dog."),
        ("The dog bit the man.", "The hound bit the man.", "The dog was bitten by the man."),
        ("Cats chase mice.", "Mice are chased by cats.", "Mice chase cats."),
        ("Alice gave Bob a book.", "Alice gave a book to Bob.", "Bob gave Alice a book."),
        ("John loves Mary.", "John adores Mary.", "Mary loves John."),
        ("He called her.", "He phoned her.", "She called him."),
        ("Flights from Paris to Rome", "Flights to Rome from Paris", "Flights from Rome to Paris"),
        ("The cup is on the book.", "The cup is upon the book.", "The book is on the cup."),
        (
            "The teacher is helping a student.",
            "The instructor is assisting a pupil.",
            "A student is helping the teacher.",
        ),
        ("Tom is taller than Ann.", "Tom stands taller than Ann.", "Ann is taller than Tom."),
        ("a red car and a blue bus", "a blue bus and a red automobile", "a blue car and a red bus"),
        ("Google bought the startup.", "The startup was purchased by Google.", "The startup bought Google."),
        (
            "The police arrested the thief.",
            "The thief has been arrested by the police.",
            "The thief arrested the police.",
        ),
        ("convert a string to a number", "change a string into a number", "convert a number to a string"),
    ],
}

LADDERS = {
    "size": (
        [
            "a {} dog",
            "They live in a {} house.",
            "The parcel was {}.",
            "A {} cat sat beside a small dog.",
            "It is a {} town.",
        ],
        "microscopic minuscule tiny little small medium large big huge enormous gigantic colossal",
    ),
    "temperature": (
        ["The water is {}.", "She drank the {} water.", "It was a {} day.", "The soup in the old pot was {}."],
        "freezing icy cold chilly cool lukewarm warm hot boiling scorching",
    ),
    "goodness": (
        ["The film was {}.", "We had a {} meal.", "That is a {} idea."],
        "horrible terrible awful bad poor mediocre decent good great wonderful excellent awesome",
    ),
    "age": (
        ["The building is {}.", "He drives a {} car.", "I read a {} book."],
        "ancient old recent fresh new",
    ),
    "frequency": (
        ["He {} walks to work.", "The bus is {} late."],
        "never rarely occasionally sometimes often usually always",
    ),
}
"""Frames, and words of the scale to put in them."""
