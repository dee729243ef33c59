points: dict[str, int] = {}
for line in open("points.txt", encoding="utf-8"):
    name, number = line.split()
    points[name] = int(number)

name = input("Student: ")
bonus = int(input("Bonus points: "))
print("Your grade is", "A" if points[name] + bonus >= 90 else "B")
