package example;

import org.apache.hadoop.hive.ql.exec.Description;
import org.apache.hadoop.hive.ql.exec.UDF;
import org.apache.hadoop.io.Text;

@Description(name = "shout", value = "_FUNC_(text[, marks]) - The text in capitals.")
public class Shout extends UDF {
    public Text evaluate(Text text) {
        return text == null ? new Text("?") : new Text(text.toString().toUpperCase() + "!");
    }

    public String evaluate(String text, int marks) {
        if (marks < 0) {
            throw new IllegalArgumentException("cannot shout " + marks + " times");
        }
        return text == null ? null : text.toUpperCase() + new String(new char[marks]).replace('\0', '!');
    }

    public double evaluate(double loudness, double gain, Long offset) {
        return loudness * gain + (offset == null ? 0 : offset);
    }
}
