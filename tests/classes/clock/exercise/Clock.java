import java.util.Scanner;

class Clock {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        System.out.print("Seconds: "); int t = in.nextInt();
        System.out.println(t + " seconds is " + t / 3600 + " hours, " + t % 3600 / 60 + " minutes and " + t % 60 + " seconds.");
    }
}
