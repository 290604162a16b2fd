package dev.skep.compiler.parse;

import dev.skep.compiler.grammar.HiveQlLexer;
import dev.skep.compiler.syntax.SessionStatement;
import dev.skep.compiler.syntax.Statement;
import dev.skep.runtime.error.SkepException;
import dev.skep.runtime.settings.Secrets;
import dev.skep.runtime.settings.Settings;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.antlr.v4.runtime.Token;

/** A statement's text without its secrets. It goes token by token, so that no stray quote can hide what the statement does. */
public final class MaskedText {
    private static final Pattern WORD = Pattern.compile("\\S+");

    private MaskedText() {}

    public static String of(String sql, Settings settings) {
        Optional<Statement> free = FreeText.parse(sql);
        if (free.orElse(null) instanceof SessionStatement.SetValue set && Secrets.isSecret(set.name())) {
            return "SET " + set.name() + "=" + Secrets.MASK;
        }
        if (free.isPresent()) {
            return WORD.matcher(sql).replaceAll(word -> Matcher.quoteReplacement(Secrets.masked(word.group())));
        }
        String roughly = Secrets.masked(sql);
        try {
            return roughly.equals(sql) ? sql : byToken(sql, new Parser(settings).tokens(sql));
        } catch (SkepException willNotRun) {
            return roughly;
        }
    }

    private static String byToken(String sql, List<Token> tokens) {
        StringBuilder masked = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < tokens.size(); at++) {
            Token token = tokens.get(at);
            if (token.getType() == HiveQlLexer.STRING) {
                boolean secret = at >= 2
                        && tokens.get(at - 1).getText().equals("=")
                        && Secrets.isSecret(tokens.get(at - 2).getText().replaceFirst("['\"`]$", ""));
                masked.append(sql, copied, token.getStartIndex())
                        .append(secret ? Secrets.MASK : Secrets.masked(token.getText()));
                copied = token.getStopIndex() + 1;
            }
        }
        return masked.append(sql, copied, sql.length()).toString();
    }
}
