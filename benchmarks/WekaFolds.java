import java.nio.file.*;
import java.util.List;
import weka.classifiers.AbstractClassifier;
import weka.classifiers.Classifier;
import weka.core.Instances;
import weka.core.converters.ConverterUtils.DataSource;

/** Prints a classifier's accuracy on given folds. Arguments: class, ARFF file, each row's fold. */
public class WekaFolds {
    public static void main(String[] arguments) throws Exception {
        Instances data = DataSource.read(arguments[1]);
        data.setClassIndex(data.numAttributes() - 1);
        List<String> foldOf = Files.readAllLines(Path.of(arguments[2]));
        int correct = 0;
        for (String fold : foldOf.stream().distinct().toList()) {
            Instances train = new Instances(data, 0), test = new Instances(data, 0);
            for (int row = 0; row < data.size(); row++) {
                (foldOf.get(row).equals(fold) ? test : train).add(data.get(row));
            }
            Classifier classifier = AbstractClassifier.forName(arguments[0], null);
            classifier.buildClassifier(train);
            for (weka.core.Instance row : test) {
                correct += classifier.classifyInstance(row) == row.classValue() ? 1 : 0;
            }
        }
        System.out.println((double) correct / data.size());
    }
}
