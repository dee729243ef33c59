last: int = int(input("Up to: "))
print("The sum is", sum(range(last + 1)))
