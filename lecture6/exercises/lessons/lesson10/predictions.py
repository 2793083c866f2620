"""Lesson 10's predictions and multiple-choice questions."""

from lecture6.authoring import Option, Prediction

every_text_twice = Prediction(
    title="Every text twice",
    explorer="workbench",
    section="Repeated texts",
    task="Naive Bayes scored 69% on the sample. We put every text in the file twice, split "
    "the file afresh, and train again. What is the test accuracy?",
    options=Option.listed("""
    copies_hurt: Below 60%
        Doubling the counts changes the model very little. Think about the test texts.

    copies_are_harmless: Still about 69%
        There is nothing new to learn, but think about where each text's copy goes.

    right: Above 85%
        It rises to 93%, although the model is no better.
    """),
    explanation="Most test texts (298 of 342) have their copy in the training set, so the "
    "model is tested on what it has memorised. This is data leakage. The workbench warns of "
    "duplicates; remove them before you split. To see it, run "
    "`explore.workbench(data=twice, model='Naive Bayes')`.",
)

best_of_many = Prediction(
    title="The best of 200 settings",
    guess=False,
    section="A term project",
    task="A student tries 200 settings. Their F₁ on a small dev set averages 0.54, and varies "
    "no more than its standard error would explain. The best has 0.61. The split was random. "
    "What should the student expect of that setting on the test set?",
    options=Option.listed("""
    blames_training: Well below 0.54, since it has overfitted the training set
        That would lower the dev and test scores alike, since it was trained on neither.

    right: About 0.54, since it is no better than the others
        The settings differ only by luck, and the luckiest of 200 looks very good. Its luck does not
        carry over to other texts.

    test_is_harder: Well below 0.54, since test sets hold harder texts
        A random split makes neither set harder, on average.

    trained_on_dev: About 0.61, since the dev set was held out too
        It was held out from training, but not from the choice among 200 settings.
    """),
)

split_the_forum = Prediction(
    title="Posts from a forum",
    guess=False,
    section="A term project",
    task="You have 50 posts from each of 100 writers, labelled with the writer's first "
    "language. No two posts are alike. The model is meant for writers whom it has never seen. "
    "How should you choose the test set?",
    options=Option.listed("""
    same_writers: A random fifth of each language's posts
        Almost every test writer is then in training too. The model can score well by recognising a
        writer's topics and habits, which will not help with new writers.

    later_posts: Each writer's last ten posts
        That tests new posts by known writers, whose habits give the label away.

    unseen_class: All the posts in one of the languages
        A classifier cannot predict a class that it never saw in training.

    right: All the posts of a fifth of each language's writers
        The test set should differ from the training set as future data will. For the same reason,
        `datasets.address_eras` keeps each address wholly in one split.
    """),
)

lowest_perplexity = Prediction(
    title="Three models, one small text",
    explorer="language_workbench",
    section="Plain text",
    task="Lesson 9's networks read thousands of sentences, but this one has only 630. The "
    "counts have a test perplexity of 58. Where does the network alone finish?",
    options=Option.listed("""
    counts_win: Above 60
        The counts start ahead, but they too are short of text.

    network_wins: Below 40
        It overtakes the counts, but not by that much.

    right: About 50
        Even on so little text, it overtakes the counts.
    """),
    explanation="Press Play to see it. Your own text may give another order.",
)
