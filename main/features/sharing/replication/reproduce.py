#!/usr/bin/env python3
"""Recomputes a study's headline point estimates from the tables beside this file.

Prints each beside the value in reported.csv, and exits 1 if any differs.
Needs Python 3.8 or later, and nothing else. README.txt describes the tables.
"""
import csv
import hashlib
import json
import math
import sys
import unicodedata
from collections import Counter, defaultdict
from pathlib import Path

HERE = Path(__file__).resolve().parent
TOLERANCE = 1e-7

# An answer is a label or one of these. RIGHT and WRONG are answers in words, known only by their verdict.
ABSTAINED, UNPARSED, RIGHT, WRONG, TIED = (object() for _ in range(5))
VERDICTS = {"correct": RIGHT, "incorrect": WRONG, "not attempted": ABSTAINED}


# Reading the tables

def read_table(name):
    def unguarded(cell):  # An apostrophe keeps a spreadsheet from running a cell as a formula.
        return cell[1:] if len(cell) > 1 and cell[0] == "'" and cell[1] in "=+-@'\t\r" else cell

    csv.field_size_limit(2**31 - 1)
    with open(HERE / name, encoding="utf-8-sig", newline="") as file:
        return [{column: unguarded(row[column] or "") for column in row if column} for row in csv.DictReader(file)]


def grouped(rows, key):
    groups = defaultdict(list)
    for row in rows:
        groups[key(row)].append(row)
    return groups


def is_true(cell):
    return cell.lower() == "true"


def number_in(label):
    try:
        return float(label) if math.isfinite(float(label)) else None
    except ValueError:
        return None


def folded(label):
    return unicodedata.normalize("NFC", label.strip()).lower()


class Options:
    """A list of options, in their declared order."""

    def __init__(self, labels):
        self.labels = tuple(labels)
        self.exact = set(labels)
        self.alike = grouped(labels, self.identity)
        # Case does not count, unless it is all that tells two options apart.
        folds = len(set(map(folded, labels))) == len(labels)
        self.category = {label: folded(label) if folds else label for label in labels}
        self.in_order = tuple(self.category.values())
        numbers = [number_in(label) for label in labels]
        are_numbers = None not in numbers and len(set(numbers)) == len(numbers)
        self.score = dict(zip(labels, numbers if are_numbers else range(1, len(labels) + 1)))

    @staticmethod
    def identity(label):
        return folded(label) if number_in(label) is None else number_in(label)

    def find(self, label):
        """The option that a label names: 2.0 names 2."""
        if label in self.exact:
            return label
        alike = self.alike.get(self.identity(label), [])
        return alike[0] if len(alike) == 1 else None


CHOSEN_OR_NOT = Options(["chosen", "not chosen"])


class Item:
    """One item as one question asks it."""

    def __init__(self, row, options, gold):
        self.stratum = row["stratum"]
        self.stands_for = 1 / float(row["inclusion"]) if row["inclusion"] else None
        self.options, self.gold = options, gold
        self.first = []  # The panel's first votes, as (rater, answer). They enter every figure.
        self.later = []  # Votes asked for because the first left the majority open. They enter only the majority.
        self.models = defaultdict(list)  # Each model's samples.


def is_counted(row):
    return not is_true(row["excluded"]) and not is_true(row["retired"]) and row["round_kind"] in ("", "main")


def answer_in(row, item, result):
    """None for a skip, and for writing that has no verdict yet."""
    if row["verdict"] in VERDICTS and not row["label"]:
        return VERDICTS[row["verdict"]]
    if row["state"] == "skipped" or (row["state"] == "answered" and result["kind"] == "text"):
        return None
    if row["state"] == "abstained":
        return ABSTAINED
    if row["state"] != "answered" or not row["label"]:
        return UNPARSED
    if result["option"] is not None:
        return "chosen" if result["option"] in json.loads(row["label"]) else "not chosen"
    if result["kind"] == "multiple":
        return frozenset(json.loads(row["label"]))
    return item.options.find(row["label"]) or UNPARSED


def load_items(result, item_rows, question_rows, answer_rows):
    """The items of one question that are not retired, each with the answers that count."""
    shared, items = Options(result["options"]), {}
    marked = [row for row in answer_rows if row["verdict"] in VERDICTS and not is_true(row["retired"])]
    marked_items = {row["item"] for row in marked}
    for asked in question_rows:
        row = item_rows[asked["set"], asked["item"]]
        options = Options(json.loads(asked["options"])) if asked["options"] else shared
        if is_true(row["retired"]):
            continue
        if result["option"] is not None:
            if result["option"] in options.exact:
                items[row["item"]] = Item(row, CHOSEN_OR_NOT, None)
        elif result["kind"] == "text":
            items[row["item"]] = Item(row, options, "correct" if row["item"] in marked_items else None)
        else:
            has_gold = asked["gold"] and result["kind"] != "multiple"
            items[row["item"]] = Item(row, options, options.find(asked["gold"]) if has_gold else None)

    # Until an item and a rater have some verdict on their writing, their abstentions would be all that was scored.
    wrote = {row["rater"] for row in answer_rows if row["state"] == "answered" and not is_true(row["retired"])}
    waiting = wrote - {row["rater"] for row in marked}
    for row in filter(is_counted, answer_rows):
        item = items.get(row["item"])
        if item is None or (result["kind"] == "text" and (item.gold is None or row["rater"] in waiting)):
            continue
        answer = answer_in(row, item, result)
        if answer is not None and row["kind"] == "model":
            item.models[row["rater"]].append(answer)
        elif answer is not None and row["kind"] == result["panel"]:
            (item.later if row["asked"] == "later" else item.first).append((row["rater"], answer))
    return list(items.values())


# Weights

def weights_of(items, answered):
    """A drawn item counts 1 / its inclusion probability, scaled within its stratum for items with no answer.

    An item that was answered without being drawn counts 1, and is taken off what the drawn ones stand for.
    """
    weights, unseen = {item: 1.0 for item in answered}, 0
    for stratum in grouped((item for item in items if item.stands_for), lambda item: item.stratum).values():
        reached = [item for item in stratum if item in weights]
        if reached:
            size = sum(item.stands_for for item in stratum)
            scale = size / sum(item.stands_for for item in reached)
            weights.update({item: item.stands_for * scale for item in reached})
            unseen += size - len(reached)
    undrawn = sum(not item.stands_for for item in weights)
    left = 1 if undrawn == 0 else 1 - undrawn / unseen if unseen > undrawn else 0
    return {item: 1 + (weight - 1) * left for item, weight in weights.items()}


def mean(values):
    values = list(values)
    return sum(values) / len(values) if values else None


def weighted_mean(values, weights):
    """Over the keys of `values` that have both a value and a weight."""
    keys = [key for key, value in values.items() if value is not None and key in weights]
    return sum(weights[key] * values[key] for key in keys) / sum(weights[key] for key in keys) if keys else None


def paired_gap(scores, others, weights):
    shared = [key for key in scores if scores[key] is not None and others.get(key) is not None]
    return weighted_mean({key: scores[key] - others[key] for key in shared}, weights)


# Scores against the gold

def majority_of(votes, rule):
    """The winner (a label, ABSTAINED or TIED) and the leaders. The winner is None with too few votes."""
    if len(votes) < rule["minVotes"]:
        return None, []
    counts = Counter(vote for vote in votes if vote is not ABSTAINED or not rule["ignoreAbstain"])
    if not counts:
        return ABSTAINED, []
    most = max(counts.values())
    leaders = [vote for vote, count in counts.items() if count == most]
    if len(leaders) > 1 or (rule["strict"] and 2 * most <= sum(counts.values())):
        return TIED, leaders
    return leaders[0], leaders


def votes_on(item):
    others = [label for label in item.options.labels if label != item.gold]
    by_verdict = {RIGHT: item.gold, WRONG: others[0] if len(others) == 1 else WRONG}
    return [by_verdict.get(answer, answer) for _, answer in item.first + item.later if answer is not UNPARSED]


def baseline_figures(items, result, rule):
    metric = result["metric"]
    earns, unit = metric["earns"], 1 if metric["unit"] == "%" else 100

    def score(item, answers):
        def earned(answer):
            if answer is ABSTAINED:
                return earns["abstained"]
            return 1 if answer is RIGHT or answer == item.gold else earns["wrong"]

        return mean(unit * earned(answer) for answer in answers if answer is not UNPARSED or metric["scoresUnparsed"])

    def majority_score(item):
        winner, leaders = majority_of(votes_on(item), rule)
        if winner is not TIED:
            return None if winner is None else score(item, [winner])
        if earns["tied"] != "by lot":
            return unit * earns["tied"]
        return score(item, [WRONG] if rule["strict"] else leaders)

    majority = {item: majority_score(item) for item in items if item.gold is not None}
    majority = {item: value for item, value in majority.items() if value is not None}
    rows = defaultdict(dict)
    for item in items:
        for name, samples in item.models.items():
            rows["model", name][item] = samples
    for row in rows.values():
        # With no gold only a verdict can be scored, and only a model that has verdicts is scored there at all.
        is_judged = any(answer in (RIGHT, WRONG) for samples in row.values() for answer in samples)
        for item in [item for item in row if item.gold is None]:
            row[item] = [answer for answer in row[item] if is_judged and answer in (RIGHT, WRONG, ABSTAINED, UNPARSED)]
    if majority:
        rows[result["panel"] + "-individual", ""] = {item: [answer for _, answer in item.first] for item in majority}

    # Everyone is scored on the items that have a majority. Without a panel, each model is scored on its own.
    weights = weights_of(items, majority)
    yield result["panel"] + "-majority", "", metric["id"], weighted_mean(majority, weights)
    for (kind, name), row in rows.items():
        scores = {item: score(item, answers) for item, answers in row.items() if answers}
        yield kind, name, metric["id"], weighted_mean(scores, weights if majority else weights_of(items, scores))
        yield kind, name, metric["id"] + " gap", paired_gap(scores, majority, weights)


# Scores without a gold

def similarity(first, second):
    """1 or 0 for single labels. For multiple choices, 1 less the MASI distance (Passonneau, 2006)."""
    if first == second:
        return 1
    if not (isinstance(first, frozenset) and isinstance(second, frozenset)):
        return 0
    return len(first & second) / len(first | second) * (2 / 3 if first <= second or second <= first else 1 / 3)


def is_label(answer):
    return isinstance(answer, (str, frozenset))


def is_rating(answer):
    return is_label(answer) or answer is ABSTAINED


def without_gold_figures(items, result, rule):
    """Each person is left out in turn, and that person and each model are set against the same others."""
    items = [item for item in items if item.gold is None]
    votes = {}
    for item in items:
        by_rater = {rater: answer for rater, answer in reversed(item.first) if is_rating(answer)}
        if len(by_rater) >= max(2, rule["minVotes"]):
            votes[item] = list(by_rater.values())

    def match(_, others):
        counts = Counter(vote for vote in others if vote is not ABSTAINED or not rule["ignoreAbstain"])
        leaders = [vote for vote, count in counts.items() if count == max(counts.values())]
        return (lambda answer: mean(similarity(answer, leader) for leader in leaders)) if leaders else None

    def distance(item, others):
        centre = mean(item.options.score[vote] for vote in others)
        return (lambda answer: abs(item.options.score[answer] - centre)) if others else None

    def scores_by(reference, counts):
        person, models = {}, defaultdict(dict)
        for item, cast in votes.items():
            cast = list(filter(counts, cast))
            turns = [(own, reference(item, cast[:at] + cast[at + 1:])) for at, own in enumerate(cast)]
            turns = [(own, earned) for own, earned in turns if earned]
            if turns:
                person[item] = mean(earned(own) for own, earned in turns)
            for name, samples in item.models.items():
                samples = list(filter(counts, samples))
                if turns and samples:
                    models[name][item] = mean(earned(sample) for _, earned in turns for sample in samples)
        return person, models

    measures = {"match": scores_by(match, lambda answer: answer not in (RIGHT, WRONG))}
    scales = {options.labels for options in {item.options for item in votes}}
    if result["level"] != "nominal" and len(scales) == 1 and len(scales.pop()) > 1:
        measures["distance"] = scores_by(distance, is_label)
    for figure, (person, models) in measures.items():
        weights = weights_of(items, person)
        yield result["panel"] + "-individual", "", figure, weighted_mean(person, weights)
        for name, scores in models.items():
            yield "model", name, figure, weighted_mean(scores, weights)
            if figure == list(measures)[-1]:
                yield "model", name, figure + " gap", paired_gap(scores, person, weights)


# Agreement

def midranks(totals):
    """From each value's total weight, in the values' order."""
    ranks, before = {}, 0
    for value, total in totals.items():
        ranks[value], before = before + total / 2, before + total
    return ranks


def spread_of(counts, level, scores):
    """The sum of the distances of all ordered pairs of ratings, from each category's count."""
    total = sum(counts.values())
    if level in ("ordinal", "interval"):
        centre = sum(count * scores[label] for label, count in counts.items()) / total
        return 2 * total * sum(count * (scores[label] - centre) ** 2 for label, count in counts.items())

    def apart(first, second):
        if level == "nominal":
            return 1 - similarity(first, second)
        return ((scores[first] - scores[second]) / (scores[first] + scores[second])) ** 2

    return sum(counts[a] * counts[b] * apart(a, b) for a in counts for b in counts if a != b)


def alpha_of(strata, weights, level):
    """Krippendorff's alpha. Observed and expected disagreement are each summed over the lists of options."""
    observed = expected = 0
    for ratings in strata:
        options = next(iter(ratings)).options
        scores = {options.category[label]: score for label, score in options.score.items()}
        if level == "ratio" and min(scores.values(), default=0) < 0:
            return None
        totals = Counter()
        for item, own in ratings.items():
            totals.update({label: weights[item] * count for label, count in Counter(own).items()})
        if len(totals) < 2:
            continue
        if level == "ordinal":
            scores = midranks({label: totals[label] for label in options.in_order})
        for item, own in ratings.items():
            observed += weights[item] * spread_of(Counter(own), level, scores) / (len(own) - 1)
        # No rating is paired with itself. With equal weights the divisor is the usual n - 1.
        total = sum(totals.values())
        with_selves = sum(weights[item] ** 2 * len(own) for item, own in ratings.items())
        expected += spread_of(totals, level, scores) / (total - with_selves / total)
    return 1 - observed / expected if expected else None


def agreement_figures(items, result):
    level, kind = result["level"], result["panel"]
    ratings = {item: [answer for _, answer in item.first if is_rating(answer)] for item in items}
    ratings = {item: [item.options.category.get(answer, answer) for answer in own] for item, own in ratings.items() if own}
    weights = weights_of(items, ratings)
    matches = {
        item: sum(count * (count - 1) for count in Counter(own).values()) / (len(own) * (len(own) - 1))
        for item, own in ratings.items()
        if len(own) > 1
    }
    percent = weighted_mean(matches, weights)
    yield kind, "", "percent agreement", percent

    # Labels from different lists of options are never compared. On a scale, "can't tell" is missing.
    is_multiple = result["kind"] == "multiple" and result["option"] is None
    keys = {options: options.in_order for options in {item.options for item in ratings}}
    if level == "nominal" and not is_multiple:
        keys = {options: frozenset(labels) for options, labels in keys.items()}
    strata = defaultdict(dict)
    for item, own in ratings.items():
        own = [answer for answer in own if level == "nominal" or answer is not ABSTAINED]
        if len(own) > 1:
            strata[keys[item.options]][item] = own
    if len(strata) < 2 or any(len(stratum) > 1 for stratum in strata.values()):
        yield kind, "", "alpha", alpha_of(strata.values(), weights, level)
    elif not is_multiple:
        # No two items share their options, so chance is taken from the number of options.
        abstains = any(ABSTAINED in own for own in ratings.values())
        chance = weighted_mean({item: 1 / (len(item.options.labels) + abstains) for item in matches}, weights)
        yield kind, "", "Randolph's kappa", (percent - chance) / (1 - chance)


# Audits of judges

def rank_correlation(first, second, weights):
    def centred_ranks(values):
        totals = Counter()
        for case, value in values.items():
            totals[float(f"{value:.12g}")] += weights[case]
        ranks, middle = midranks(dict(sorted(totals.items()))), sum(totals.values()) / 2
        return {case: ranks[float(f"{value:.12g}")] - middle for case, value in values.items()} if len(totals) > 1 else None

    xs, ys = centred_ranks(first), centred_ranks(second)
    if len(first) < 3 or not xs or not ys:
        return None

    def product(a, b):
        return sum(weights[case] * a[case] * b[case] for case in a)

    return product(xs, ys) / math.sqrt(product(xs, xs) * product(ys, ys))


def audit_figures(audit, verdict_rows, label_rows, rule):
    labels = {case: [row["label"] for row in rows] for case, rows in grouped(label_rows, lambda row: row["case"]).items()}
    values, cannot_tell = audit["values"] and dict(zip(audit["labels"], audit["values"])), audit["abstainLabel"]

    def resolved(case):
        winner, _ = majority_of([ABSTAINED if label == cannot_tell else label for label in labels.get(case, [])], rule)
        if winner is ABSTAINED and cannot_tell in audit["labels"]:
            return cannot_tell
        return winner if is_label(winner) else None

    for judge, rows in grouped(verdict_rows, lambda row: row["judge"]).items():
        said = {row["case"]: row["verdict"] for row in rows}
        weights = {row["case"]: float(row["weight"]) for row in rows}
        if values:
            people = {case: mean(values[label] for label in labels.get(case, []) if label in values) for case in said}
            people = {case: value for case, value in people.items() if value is not None and said[case] in values}
            scores = {case: values[said[case]] for case in people}
            yield "judge", judge, "rank correlation", rank_correlation(scores, people, weights)
            yield "judge", judge, "mean difference", paired_gap(scores, people, weights)
            continue
        people = {case: resolved(case) for case in said if resolved(case) is not None}
        accuracy = weighted_mean({case: said[case] == people[case] for case in people}, weights)
        yield "judge", judge, "accuracy", accuracy

        def share(side, label):
            return weighted_mean({case: side[case] == label for case in people}, weights)

        chance = sum(share(said, label) * share(people, label) for label in set(people.values()))
        if people and chance < 1 - 1e-12 and not audit["optionsDiffer"]:
            yield "judge", judge, "kappa", (accuracy - chance) / (1 - chance)


# Comparing with the report

def recompute(design):
    """Yields (result, kind, name, figure, value). The value is None where the figure is undefined."""
    def by_question(row):
        return row["set"], row["question"]

    item_rows = {(row["set"], row["item"]): row for row in read_table("items.csv")}
    questions, answers = (grouped(read_table(name), by_question) for name in ("questions.csv", "answers.csv"))
    for result in design["results"]:
        items = load_items(result, item_rows, questions[by_question(result)], answers[by_question(result)])
        figures = list(baseline_figures(items, result, design["rule"]))
        if result["kind"] != "text":
            figures += [*without_gold_figures(items, result, design["rule"]), *agreement_figures(items, result)]
        yield from ((result["name"], *figure) for figure in figures)
    if design["audits"]:
        names = ("audit-verdicts.csv", "audit-labels.csv")
        verdicts, labels = (grouped(read_table(name), lambda row: row["audit"]) for name in names)
        for audit in design["audits"]:
            name = audit["name"]
            yield from ((name, *figure) for figure in audit_figures(audit, verdicts[name], labels[name], design["rule"]))


def show(text):
    """Names are the study's own text, and must not move the cursor."""
    print("".join(" " if unicodedata.category(mark) == "Cc" and mark != "\n" else mark for mark in text))


def compare(reported, recomputed):
    """Prints every figure that either side has, and returns how many differ."""
    differing = 0
    for result, keys in grouped({**reported, **recomputed}, lambda key: key[0]).items():
        show(f"\n{result}\n  {'':30} {'':18} {'reported':>12} {'recomputed':>12}")
        for key in keys:
            _, kind, name, figure = key
            pair = reported.get(key), recomputed.get(key)
            agrees = None not in pair and math.isclose(*pair, rel_tol=TOLERANCE, abs_tol=TOLERANCE)
            differing += not agrees
            values = " ".join(f"{'none':>12}" if value is None else f"{round(value, 6) + 0.0:12.6f}" for value in pair)
            show(f"  {name or kind:30} {figure:18} {values}  {'same' if agrees else 'DIFFERS'}")
    return differing


def main():
    sys.stdout.reconfigure(errors="replace")
    design = json.loads((HERE / "design.json").read_text(encoding="utf-8"))
    columns = ("result", "kind", "name", "figure")
    reported = {tuple(row[column] for column in columns): float(row["value"]) for row in read_table("reported.csv")}
    recomputed = {figure[:4]: figure[4] for figure in recompute(design) if figure[4] is not None}
    differing = compare(reported, recomputed)

    show("\nNot covered:\n" + "\n".join(f"  {text}" for text in design["notCovered"]))
    plan, is_plan_intact = design["plan"], True
    if plan:
        is_plan_intact = hashlib.sha256((HERE / "plan.txt").read_bytes()).hexdigest() == plan["digest"]
        show(f"\nThe SHA-256 digest of plan.txt {'is' if is_plan_intact else 'DIFFERS from'} {plan['digest']}.")
        if plan["interim"]:
            show("These figures are interim: the plan's sample is not in yet.")
    if any(each["panel"] == "simulated" for each in design["results"] + design["audits"]):
        show("\nSome figures rest on simulated raters. They are not from people, and are not a result.")
    total = len({**reported, **recomputed})
    show(f"\n{differing} of {total} figures differ from the report." if differing else f"\nAll {total} figures agree with the report.")
    return 1 if differing or not is_plan_intact else 0


if __name__ == "__main__":
    sys.exit(main())
