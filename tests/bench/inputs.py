"""Makes the benchmark's dumps, each once, from the output of lodgen."""
import collections
import itertools
import json
import os
import re
import subprocess

SHAPES = ("encyclopedia", "cube", "lexicon")
COMPRESSORS = {"gz": "gzip -c", "bz2": "lbzip2 -c", "xz": "xz -T0 -2 -c", "zst": "zstd -q -c"}
SPLIT_IRI = re.compile(r"<([^>]*[/#])([A-Za-z][^>/#]*)>")


def escape_line(line):
    """Spells the vowels of a literal, and one letter of each resource, as the escapes of other characters."""
    head, quote, literal = line.replace("_an", "_\\u00E5n").partition('"')
    if literal.endswith('"@en .\n') and "\\" not in literal:
        text = literal[:-7].replace("a", "\\u0430").replace("e", "\\u00E9").replace("o", "\\u043E")
        literal = text.replace(" k", '\\n\\"k') + literal[-7:]
    return head + quote + literal


def jsonld_value(term):
    if not term.startswith('"'):
        return {"@id": term}
    text, _, suffix = term.rpartition('"')
    value = json.loads(text + '"')
    if suffix.startswith("@"):
        return {"@value": value, "@language": suffix[1:]}
    return {"@value": value, "@type": suffix[3:-1]} if suffix else value


def commonest_namespaces(lines):
    spaces = collections.Counter(match[1] for line in itertools.islice(lines, 20000) for match in SPLIT_IRI.finditer(line))
    return {f"n{number}": space for number, (space, _) in enumerate(spaces.most_common(12))}


class Inputs:
    def __init__(self, folder, lodgen):
        self.folder = folder
        self.lodgen = lodgen

    def _made(self, name, write):
        path = self.folder / name
        if not path.exists():
            partial = path.with_name(name + ".partial")
            with open(partial, "w", encoding="utf-8") as out:
                write(out)
            partial.rename(path)
            os.sync()  # or writing it out would share the cores with what is timed next
        return path

    def piped(self, name, command, *arguments):
        words = ["sh", "-c", command, "sh", *map(str, arguments)]
        return self._made(name, lambda out: subprocess.run(words, stdout=out, check=True))

    def _rewritten(self, source, suffix, rewrite):
        def write(out):
            with open(source, encoding="utf-8") as lines:
                out.writelines(rewrite(lines))

        return self._made(source.stem + suffix, write)

    def dump(self, shape, statements):
        return self.piped(f"{shape}-{statements}.nt", '"$@"', self.lodgen, shape, statements)

    def packed_dump(self, shape, statements, extension, seed=None):
        """Without the plain dump ever lying on disk."""
        compress = {"gz": "igzip -c", "zst": "zstd -q -1 -c"}[extension]
        words = [shape, statements] + ([] if seed is None else [seed])
        return self.piped(f"{'-'.join(map(str, words))}-piped.nt.{extension}", f'"$@" | {compress}', self.lodgen, *words)

    def compressed(self, source, extension):
        return self.piped(f"{source.name}.{extension}", f'{COMPRESSORS[extension]} "$1"', source)

    def sorted_by_predicate(self, source):
        return self.piped(f"{source.stem}-by-predicate.nt", 'LC_ALL=C sort -S 4G -s -k2,2 "$1"', source)

    def escaped(self, source):
        return self._rewritten(source, "-escaped.nt", lambda lines: map(escape_line, lines))

    def nquads(self, source):
        return self.piped(f"{source.stem}.nq", "sed 's|\\.$|<http://example.org/graph> .|' \"$1\"", source)

    def turtle(self, source):
        """As serdi writes it, with a prefix for each of the commonest namespaces."""

        def declarations(lines):
            return (f"@prefix {name}: <{space}> .\n" for name, space in commonest_namespaces(lines).items())

        prefixes = self._rewritten(source, ".prefixes", declarations)
        return self.piped(f"{source.stem}.ttl", 'cat "$1" "$2" | serdi -i turtle -o turtle -', prefixes, source)

    def jsonld(self, source):
        """A @context with the same prefixes, and a @graph with a node for each run of one subject."""
        with open(source, encoding="utf-8") as lines:
            context = commonest_namespaces(lines)
        names = {space: name for name, space in context.items()}

        def compact(term):
            match = SPLIT_IRI.fullmatch(term)
            return f"{names[match[1]]}:{match[2]}" if match and match[1] in names else term.strip("<>") if term[0] == "<" else term

        def document(lines):
            yield f'{{"@context": {json.dumps(context)}, "@graph": ['
            statements = (line[:-3].split(" ", 2) for line in lines)
            for number, (subject, run) in enumerate(itertools.groupby(statements, lambda terms: terms[0])):
                node = {"@id": compact(subject)}
                for _, predicate, value in run:
                    node.setdefault(compact(predicate), []).append(jsonld_value(compact(value)))
                yield (",\n" if number else "\n") + json.dumps(node, ensure_ascii=False)
            yield "\n]}\n"

        return self._rewritten(source, ".jsonld", document)

    def rdfxml(self, source):
        return self.piped(f"{source.stem}.rdf", 'rapper -q -i ntriples -o rdfxml "$1"', source)
