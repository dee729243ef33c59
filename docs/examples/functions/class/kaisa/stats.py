def mean(numbers: list[float]) -> float:
    print("Adding up", numbers)
    return sum(numbers) / len(numbers)


def spread(numbers: list[float]) -> float:
    return max(numbers) - min(numbers)


print("Welcome!")
words: list[str] = input("Numbers: ").split()
mine: list[float] = [float(word) for word in words]
print(mean(mine))
