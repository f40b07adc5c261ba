import java.io.*;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;

/**
 * Runs many command lines in one JVM. Each line of input is a class name and its arguments,
 * separated by tabs. For each, it prints the standard output, NUL, the standard error, NUL.
 */
public class RunMains {
    public static void main(String[] unused) throws Exception {
        PrintStream answers = System.out;
        BufferedReader jobs =
            new BufferedReader(new InputStreamReader(System.in, StandardCharsets.UTF_8));
        for (String job; (job = jobs.readLine()) != null; ) {
            String[] words = job.split("\t", -1);
            ByteArrayOutputStream out = new ByteArrayOutputStream();
            ByteArrayOutputStream err = new ByteArrayOutputStream();
            System.setOut(new PrintStream(out, true, "UTF-8"));
            System.setErr(new PrintStream(err, true, "UTF-8"));
            try {
                Object arguments = Arrays.copyOfRange(words, 1, words.length);
                Class.forName(words[0]).getMethod("main", String[].class).invoke(null, arguments);
            } catch (ReflectiveOperationException failure) {
                failure.printStackTrace();
            }
            for (ByteArrayOutputStream text : new ByteArrayOutputStream[] {out, err}) {
                text.writeTo(answers);
                answers.write(0);
            }
        }
        answers.flush();
    }
}
