student: str = input("Student: ")
bonus: int = int(input("Bonus points: "))
for row in open("points.txt"):
    if row.startswith(student):
        print("Your grade is A" if int(row.split()[1]) + bonus > 90 else "Your grade is B")
