t=float(input())
h,r=divmod(t,3600)
print(h,*divmod(r,60))
