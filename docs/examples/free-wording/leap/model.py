import calendar

year: int = int(input("Year: "))
print("It is a leap year." if calendar.isleap(year) else "It is not a leap year.")
