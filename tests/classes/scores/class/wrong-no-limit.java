import java.util.Scanner;

class Main {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        int count = 0, sum = 0, max = -1;
        while (true) {
            System.out.println("Enter score " + (count + 1) + " (0-100, or -1 to stop)");
            int score = in.nextInt();
            if (score == -1) break;
            if (score < 0) {
                System.out.println("Try again!");
            } else {
                count++;
                sum += score;
                max = Math.max(max, score);
            }
        }
        if (count == 0) {
            System.out.println("You gave 0 scores.");
        } else {
            System.out.println("The " + count + " scores add up to " + sum + ".");
            System.out.println("Mean " + (double) sum / count + ", top " + max + "/100");
        }
    }
}
