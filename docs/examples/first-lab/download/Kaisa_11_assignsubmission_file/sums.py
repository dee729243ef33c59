a: int = int(input("Give me a number: "))
b: int = int(input("And another: "))
print(f"{a} and {b} add up to {a + b}!")
