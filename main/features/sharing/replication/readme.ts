export const README = `Replication folder

Run:  python3 reproduce.py

It needs Python 3.8 or later, and nothing else. It recomputes each headline point estimate from the tables here, prints
it beside the reported value, and exits 1 if any differs. Its output names what it does not cover.

reported.csv        The report's figures. Accuracy, match and percent agreement are shares of 1.
answers.csv         A row for each current answer, with people under pseudonyms. It is left out of the figures if its
                    rater is "excluded", its item or question is "retired", or its "round_kind" is pilot or withdrawn.
                    A vote that was "asked" later, in a round that stops early, counts only towards the majority.
                    An answer in words has its "verdict" here, and not its text.
items.csv           A row for each item. A drawn item has its "stratum" and its "inclusion" probability.
questions.csv       Each item's gold label for each question, and any wording or options of its own.
design.json         The majority rule, each question's metric and options, the rounds, and departures from any plan.
plan.txt            The locked plan, if there is one. The script checks its SHA-256 digest.
audit-verdicts.csv  If a judge was audited: its verdict on each labelled case, and how many cases that one stands for.
audit-labels.csv    The labels that count on those cases.

Inclusion probabilities and the weights of audited cases belong to the design, and are taken as given.
A cell that a spreadsheet would run as a formula starts with an apostrophe, which is no part of its text.
`;
