scores = []
while (score := int(input("> "))) != -1:
    if 0 <= score <= 100:
        scores.append(score)
        print("Added", score)
    else:
        print("Not a score")
if scores:
    print("Scores:", scores)
    print("How many:", len(scores))
    print("Average:", round(sum(scores) / len(scores), 2))
    print("Lowest and highest:", min(scores), max(scores))
else:
    print("Empty list")
