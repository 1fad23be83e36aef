import java.io.InputStreamReader;
import java.nio.charset.StandardCharsets;
import org.apache.lucene.analysis.en.EnglishAnalyzer;
import org.apache.lucene.analysis.standard.StandardAnalyzer;
import org.apache.lucene.analysis.synonym.SolrSynonymParser;

/** Parses a Solr synonyms file from standard input, behind a tokenizer, lower-casing and an English stop filter. */
public class ParseSynonyms {
  public static void main(String[] arguments) throws Exception {
    var parser = new SolrSynonymParser(true, true, new StandardAnalyzer(EnglishAnalyzer.ENGLISH_STOP_WORDS_SET));
    parser.parse(new InputStreamReader(System.in, StandardCharsets.UTF_8));
    parser.build();
  }
}
