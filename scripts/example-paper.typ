// The paper of the invented benchmark in examples/pantrymath. Rebuild it with `node scripts/build-example-paper.mjs`.
#let title = "PantryMath: A Benchmark of Arithmetic Reasoning over Cooking Recipes"
#set document(title: title, date: none)
#set page(paper: "a4", margin: 2.5cm, columns: 2, numbering: "1")
#set columns(gutter: 0.7cm)
#set text(size: 11pt, lang: "en", hyphenate: true)
#set par(justify: true, first-line-indent: 1em, leading: 0.55em, spacing: 0.55em)
#set heading(numbering: (..parts) => [#numbering("1.1", ..parts)#h(0.7em)])
#show heading: set block(above: 1.4em, below: 0.8em)
#show heading.where(level: 1): set text(size: 12.5pt)
#show heading.where(level: 2): set text(size: 11pt)
#show figure: set text(size: 9.5pt)
#set table(stroke: none, inset: (x: 5pt, y: 3pt))
#let lead(words) = [#v(0.5em)#h(-1em)*#words*#h(0.8em)]

#place(top + center, float: true, scope: "parent", clearance: 2em)[
  #set par(justify: false)
  #text(size: 15pt, weight: "bold", hyphenate: false, title)
  #v(1em)
  #text(size: 12pt, weight: "bold")[The Example Project]

  An invented paper, written as an example for benchcard
]

#align(center, text(size: 12.5pt, weight: "bold")[Abstract])
#v(0.5em)
#pad(x: 1.2em, text(size: 10pt)[
  We introduce PantryMath, a benchmark of multiple-choice questions that require arithmetic over cooking recipes.
  PantryMath is designed to measure whether a language model can find the quantities that matter in an everyday text and
  calculate with them. It covers three topics: recipe scaling, unit conversion and cooking times. People answer 94.0% of
  the test questions correctly, while the best model reaches an accuracy of 71.3%.
])

= Introduction

Doubling a cake is harder than it looks. The flour doubles and the baking time does not, the tin must hold twice the
volume rather than be twice as wide, and three quarters of a cup has to become something that a measuring jug can show.
Cooks make such calculations every day, and they increasingly ask a voice assistant to make them instead.

Existing collections of word problems, such as GSM8K (Cobbe et al., 2021) and SVAMP (Patel et al., 2021), are short
texts in which most of the numbers play a part in the solution. A recipe is different: it states a dozen quantities in
mixed units, and a question concerns two or three of them. Choosing the numbers is as much of the work as calculating
with them.

In PantryMath, the task of the model is to read a recipe and choose the correct answer to a question from four
options.#footnote[Data and code are available at #link("https://example.org/pantrymath").] We describe how the questions
were written and checked, and compare three language models with people who were given the same questions.

= The Dataset

== Collection

The recipes were written for the benchmark by 40 volunteer home cooks, who were asked for dishes that they make from
memory. The data was collected between March and June 2024. All volunteers gave written consent to the release of their
recipes, and could withdraw them at any time before publication.

#lead[Questions.] Six cookery teachers wrote the questions and marked the correct answers. Each wrong option is the
result of a typical mistake, such as confusing teaspoons with tablespoons or scaling the oven temperature along with the
ingredients.

#lead[Quality control.] Every question was validated by two further annotators, who solved it without seeing the marked
answer. Agreement between the annotators was high, with a Cohen's kappa of 0.91. Questions on which they disagreed were
discarded.

== Size and format

PantryMath contains 2,400 questions in total. Each example consists of a recipe, a question and four answer options, of
which exactly one is correct. All recipes and questions are in English. Questions about the same recipe always fall in
the same split, so that a model is never tested on a recipe that it was trained on.

To prevent contamination of training data, the test labels are held private and every file carries a canary string. The
dataset is released under the CC BY 4.0 licence.

= Experiments

== Setup

We evaluate models in a zero-shot and a five-shot setting, with the five examples drawn from the training split. The
evaluation metric is accuracy, computed as the percentage of questions for which the model chooses the correct option.
Higher scores are better, and random guessing scores 25%.

We compare three decoder-only language models of one family, which we call Ladle-1B, Ladle-8B and Ladle-70B after their
numbers of parameters. To estimate human performance, twelve adults each answered 50 test questions, with a calculator
and no time limit.

#figure(
  placement: top,
  scope: "parent",
  caption: [Accuracy (%) of each model on the test split of PantryMath, overall and by topic.],
  table(
    columns: 6,
    align: (left, center, center, center, center, center),
    table.hline(),
    [], table.cell(colspan: 2)[*Overall*], table.cell(colspan: 3)[*Five-shot*],
    [*Model*], [*Zero-shot*], [*Five-shot*], [*Scaling*], [*Units*], [*Times*],
    table.hline(stroke: 0.5pt),
    [Random], [25.0], [25.0], [25.0], [25.0], [25.0],
    [Ladle-1B], [29.4], [33.1], [36.0], [31.8], [31.5],
    [Ladle-8B], [48.7], [55.2], [63.5], [54.0], [48.1],
    [Ladle-70B], [66.0], [71.3], [81.2], [70.4], [62.3],
    table.hline(stroke: 0.5pt),
    [Human], [94.0], [], [], [], [],
    table.hline(),
  ),
) <results>

== Results

@results gives the scores. The best model, Ladle-70B, achieves an accuracy of 71.3% in the five-shot setting. Human
performance on the test split is 94.0%. Larger models do better on every topic, and all three models find cooking times
the hardest, because a time seldom grows in proportion to the amount of food.

#lead[Answering without the recipe.] When the recipe is hidden, the accuracy of Ladle-70B falls to 27.2%, close to
chance. This is evidence that the benchmark measures reasoning over the recipe rather than a knack for spotting the
plausible option.

#lead[Errors.] We read one hundred wrong answers of the largest model. In about half of them the calculation is right
but starts from the wrong ingredient. Most of the others convert between weight and volume as if every ingredient were
as dense as water.

= Limitations

PantryMath covers only recipes from British and North American kitchens, so scores may not carry over to other cuisines
or systems of measurement. The multiple-choice format does not measure whether a model can produce an amount unaided.

= Ethical Considerations

A model that states a wrong amount with confidence can cause harm, since people who trust its output too much may
undercook meat or use too little salt in a preserve. Names and other personal information were removed from the recipes
before release.

= Conclusion

Recipes turn ordinary arithmetic into a test of reading. The distance between the best model and people shows that this
test is not yet passed, and the results by topic show where the difficulty lies.

#heading(numbering: none)[References]
#set text(size: 10pt)
#set par(first-line-indent: 0pt, hanging-indent: 1em, spacing: 1em)

Karl Cobbe et al. 2021. Training verifiers to solve math word problems. arXiv:2110.14168.

Arkil Patel, Satwik Bhattamishra, and Navin Goyal. 2021. Are NLP models really able to solve simple math word problems?
In _Proceedings of NAACL_.
