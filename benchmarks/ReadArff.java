import weka.core.converters.ConverterUtils.DataSource;

/** Loads a file into Weka, and does nothing else. */
public class ReadArff {
  public static void main(String[] arguments) throws Exception {
    System.out.println(DataSource.read(arguments[0]).numInstances());
  }
}
