import random

secret: int = random.randint(1, 100)
tries: int = 1
while (guess := int(input("Your guess: "))) != secret:
    print("Too low." if guess < secret else "Too high.")
    tries += 1
print(f"Right! You needed {tries} guesses.")
