package dev.inlay.input;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Changes IR word by word, so that much of it stays valid and reaches the stages that random bytes never do. */
final class Mutator {
    private static final Pattern WORD = Pattern.compile("<\\d+ x \\w+>|[%@]?[-\\w.]+");

    /** A word becomes another of its group. */
    private static final List<List<String>> GROUPS = Stream.of(
                    "i1,i7,i8,i16,i24,i32,i33,i64,i65,i128,i200,<2 x i64>,<3 x i8>,<4 x i32>,<8 x i1>,<1 x i16>,<5 x i128>",
                    "half,bfloat,float,double,x86_fp80,fp128,<2 x double>,<3 x float>,<4 x half>,<2 x fp128>",
                    "i32,i64,double,ptr,ptr addrspace(1),ptr addrspace(256),<2 x ptr>,{},[0 x i8],{ i8; fp128 },[9 x i64]",
                    "0,1,2,-1,3,7,8,16,31,32,63,64,255,2047,4096,65536,2147483647,-2147483648,4294967296,"
                            + "-9223372036854775808,undef,poison,zeroinitializer",
                    "add,sub,mul,udiv,sdiv,urem,srem,shl,lshr,ashr,and,or,xor",
                    "fadd,fsub,fmul,fdiv,frem",
                    "eq,ne,slt,sle,sgt,ult,uge",
                    "oeq,one,olt,ueq,une,ult,ord,uno,true,false",
                    "zext,sext,trunc,bitcast,fptosi,fptoui,sitofp,uitofp,fpext,fptrunc,ptrtoint,inttoptr",
                    "call,tail call,musttail call,call fastcc,call tailcc,call swiftcc,call preserve_mostcc,call anyregcc",
                    "load,load volatile,load atomic",
                    "monotonic,acquire,release,acq_rel,seq_cst,unordered",
                    "xchg,nand,max,umin,fmax,uinc_wrap,usub_sat,add,fadd",
                    "global,constant,thread_local global,common global,weak constant,appending global",
                    "internal,private,weak,linkonce_odr,available_externally,extern_weak,hidden,dso_local",
                    "signext,zeroext,inreg,noundef,nest,swiftself,swifterror,byval([3 x i8]),sret(i64),returned",
                    "noinline,nounwind,naked,sspreq,returns_twice,minsize,noreturn,alignstack(64)")
            .map(group -> Stream.of(group.split(","))
                    .map(word -> word.replace(';', ','))
                    .toList())
            .toList();

    private final Random random;

    Mutator(long seed) {
        random = new Random(seed);
    }

    String mutate(String text) {
        return random.nextInt(8) == 0 ? changeLines(text) : changeWord(text);
    }

    private String changeLines(String text) {
        List<String> lines = new ArrayList<>(text.lines().toList());
        int line = random.nextInt(lines.size());
        switch (random.nextInt(3)) {
            case 0 -> lines.set(line, "");
            case 1 -> lines.add(line, pick(lines));
            default -> Collections.swap(lines, line, random.nextInt(lines.size()));
        }
        return String.join("\n", lines);
    }

    private String changeWord(String text) {
        List<MatchResult> words = WORD.matcher(text).results().toList();
        if (words.isEmpty()) {
            return text;
        }
        int index = random.nextInt(words.size());
        MatchResult word = words.get(index);
        String replacement = replacement(words, index);
        if (Character.isDigit(word.group().charAt(0)) || word.group().startsWith("%") || random.nextInt(4) == 0) {
            return text.substring(0, word.start()) + replacement + text.substring(word.end());
        }
        return WORD.matcher(text)
                .replaceAll(other ->
                        Matcher.quoteReplacement(other.group().equals(word.group()) ? replacement : other.group()));
    }

    private String replacement(List<MatchResult> words, int index) {
        String word = words.get(index).group();
        List<List<String>> groups =
                GROUPS.stream().filter(group -> group.contains(word)).toList();
        if (!groups.isEmpty()) {
            return pick(pick(groups));
        }
        if (word.startsWith("<")) {
            return word.replaceFirst("\\d+", pick(List.of("1", "2", "3", "8", "17")));
        }
        List<String> neighbours = words.subList(Math.max(0, index - 40), index + 1).stream()
                .map(MatchResult::group)
                .filter(other -> other.charAt(0) == word.charAt(0))
                .toList();
        return random.nextBoolean() ? pick(neighbours) : pick(List.of("undef", "poison", "zeroinitializer", "1"));
    }

    <T> T pick(List<T> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
