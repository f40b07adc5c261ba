import java.io.*;
import java.util.Arrays;
import weka.classifiers.Evaluation;
import weka.core.Instance;
import weka.core.Instances;

/** Weka's evaluation of ARFF files whose rows are each class's probability, then the class. */
public class Evaluate {
    public static void main(String[] paths) throws Exception {
        for (String path : paths) {
            Instances data = new Instances(new FileReader(path));
            data.setClassIndex(data.numAttributes() - 1);
            Evaluation evaluation = new Evaluation(data);
            for (Instance row : data) {
                double[] probabilities = Arrays.copyOf(row.toDoubleArray(), data.numClasses());
                evaluation.evaluateModelOnceAndRecordPrediction(probabilities, row);
            }
            System.out.print(evaluation.toSummaryString("=== Summary ===\n", false) + "\n\n");
            System.out.print(evaluation.toClassDetailsString() + "\n\n");
            System.out.print(evaluation.toMatrixString() + "\0");
        }
    }
}
