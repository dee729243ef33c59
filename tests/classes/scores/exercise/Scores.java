import java.util.Scanner;

class Scores {
    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        final int LIMIT = 100;
        int count = 0, total = 0, highest = 0;
        System.out.println("Give a score, or -1 to finish:");
        for (int score = in.nextInt(); score != -1; score = in.nextInt()) {
            if (score < 0 || score > LIMIT) {
                System.out.println("A score must be between 0 and " + LIMIT + ".");
            } else {
                count++;
                total += score;
                highest = Math.max(highest, score);
            }
            System.out.println("Next score:");
        }
        if (count == 0) {
            System.out.println("No scores were given.");
            return;
        }
        System.out.println("You gave " + count + (count == 1 ? " score." : " scores."));
        System.out.printf("Average: %.2f%n", (double) total / count);
        System.out.println("Highest: " + highest);
    }
}
