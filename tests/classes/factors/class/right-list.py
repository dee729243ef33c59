n=int(input("n? "))
f=[]
m=n
d=2
while m>1:
    if m%d: d+=1
    else: f.append(d); m//=d
print(n, f)
