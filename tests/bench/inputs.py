"""Makes the benchmark's dumps, each once, from the output of lodgen."""
import collections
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


class Inputs:
    def __init__(self, folder, lodgen):
        self.folder = folder
        self.lodgen = lodgen

    def _made(self, name, write):
        path = self.folder / name
        if not path.exists():
            partial = self.folder / "partial"
            with open(partial, "w", encoding="utf-8") as out:
                write(out)
            partial.rename(path)
        return path

    def _piped(self, name, command, *arguments):
        words = ["sh", "-c", command, "sh", *map(str, arguments)]
        return self._made(name, lambda out: subprocess.run(words, stdout=out, check=True))

    def _rewritten(self, source, suffix, rewrite):
        def write(out):
            with open(source, encoding="utf-8") as lines:
                out.writelines(rewrite(lines))

        return self._made(source.stem + suffix, write)

    def dump(self, shape, statements):
        return self._piped(f"{shape}-{statements}.nt", '"$@"', self.lodgen, shape, statements)

    def packed_dump(self, shape, statements, extension, seed=None):
        """Without the plain dump ever lying on disk."""
        compress = {"gz": "igzip -c", "zst": "zstd -q -1 -c"}[extension]
        words = [shape, statements] + ([] if seed is None else [seed])
        return self._piped(f"{'-'.join(map(str, words))}-piped.nt.{extension}", f'"$@" | {compress}', self.lodgen, *words)

    def compressed(self, source, extension):
        return self._piped(f"{source.name}.{extension}", f'{COMPRESSORS[extension]} "$1"', source)

    def sorted_by_predicate(self, source):
        return self._piped(f"{source.stem}-by-predicate.nt", 'LC_ALL=C sort -S 4G -s -k2,2 "$1"', source)

    def escaped(self, source):
        return self._rewritten(source, "-escaped.nt", lambda lines: map(escape_line, lines))

    def nquads(self, source):
        return self._piped(f"{source.stem}.nq", "sed 's|\\.$|<http://example.org/graph> .|' \"$1\"", source)

    def turtle(self, source):
        """As serdi writes it, with a prefix for each of the commonest namespaces."""

        def declarations(lines):
            spaces = collections.Counter(match[1] for _, line in zip(range(20000), lines) for match in SPLIT_IRI.finditer(line))
            return (f"@prefix n{number}: <{space}> .\n" for number, (space, _) in enumerate(spaces.most_common(12)))

        prefixes = self._rewritten(source, ".prefixes", declarations)
        return self._piped(f"{source.stem}.ttl", 'cat "$1" "$2" | serdi -i turtle -o turtle -', prefixes, source)

    def rdfxml(self, source):
        return self._piped(f"{source.stem}.rdf", 'rapper -q -i ntriples -o rdfxml "$1"', source)
