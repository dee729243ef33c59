year: int = int(input("Leap year or not? Give a year: "))
if year % 400 == 0 or (year % 4 == 0 and year % 100 != 0):
    print(year, "has a leap day")
else:
    print(year, "does NOT have a leap day")
