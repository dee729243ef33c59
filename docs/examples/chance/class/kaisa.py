from random import randrange

number: int = randrange(100) + 1
for turn in range(1, 1000):
    guess: int = int(input(f"Turn {turn}: "))
    if guess == number:
        print(f"It was {number}, and you found it in {turn} turns!")
        break
    print(guess, "is too", "high" if guess > number else "low")
