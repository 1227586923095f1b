// Lists what the package's types promise: each export, and each member of every type that an export leads to.
import ts from 'typescript';

const FORMAT = ts.TypeFormatFlags.NoTruncation | ts.TypeFormatFlags.UseSingleQuotesForStringLiteralType;
/** Its keys are pinned by the JSON Schema and by the stored scenes. */
const PINNED_ELSEWHERE = ['Scene'];

/** Without the dependencies, whose types take long to read and are no part of the API. */
function programOf(entry: string): ts.Program {
  const options = { strict: true, module: ts.ModuleKind.NodeNext, lib: ['lib.es2023.d.ts'], types: [] };
  const host = ts.createCompilerHost(options);
  host.resolveModuleNameLiterals = (names, from) =>
    names.map(({ text }) =>
      text.startsWith('.') ? ts.resolveModuleName(text, from, options, host) : { resolvedModule: undefined },
    );
  return ts.createProgram([entry], options, host);
}

/** A line for each, sorted. Members marked as internal are left out, as they are from the published declarations. */
export function apiReport(entry: string): string[] {
  const program = programOf(entry);
  const checker = program.getTypeChecker();
  const lines = new Set<string>();
  const seen = new Set<ts.Type>();

  const isOurs = (symbol: ts.Symbol | undefined): boolean =>
    symbol?.declarations?.some((node) => !node.getSourceFile().fileName.includes('/node_modules/')) ?? false;
  const isInternal = (member: ts.Symbol): boolean => member.getJsDocTags().some(({ name }) => name === 'internal');

  function textOf(type: ts.Type, isOptional = false): string {
    if (!type.isUnion() || type.aliasSymbol) return checker.typeToString(type, undefined, FORMAT);
    const choices = type.types
      .filter((one) => !(isOptional && one.flags & ts.TypeFlags.Undefined))
      .map((one) => textOf(one));
    return choices.sort().join(' | ').replace('false | true', 'boolean');
  }

  function listMembers(name: string, type: ts.Type): void {
    for (const member of type.getProperties().filter((one) => isOurs(one) && !isInternal(one))) {
      const own = checker.getTypeOfSymbol(member);
      const isOptional = (member.flags & ts.SymbolFlags.Optional) !== 0;
      lines.add(`${name}.${member.name}${isOptional ? '?' : ''}: ${textOf(own, isOptional)}`);
      follow(own);
    }
  }

  function follow(type: ts.Type): void {
    const symbol = type.aliasSymbol ?? type.getSymbol();
    if (seen.has(type) || PINNED_ELSEWHERE.includes(symbol?.name ?? '')) return;
    seen.add(type);
    const name = isOurs(symbol) && !symbol?.name.startsWith('__') ? symbol?.name : undefined;
    type.aliasTypeArguments?.forEach(follow);
    if (type.isUnion()) {
      if (name)
        lines.add(
          `${name} = ${type.types
            .map((one) => textOf(one))
            .sort()
            .join(' | ')}`,
        );
      type.types.forEach(follow);
      return;
    }
    if (!(type.flags & (ts.TypeFlags.Object | ts.TypeFlags.Intersection))) return;
    if (name) listMembers(name, type.aliasSymbol ? type : ((type as ts.TypeReference).target ?? type));
    else for (const member of type.getProperties().filter(isOurs)) follow(checker.getTypeOfSymbol(member));
    checker.getTypeArguments(type as ts.TypeReference).forEach(follow);
    for (const signature of type.getCallSignatures()) {
      [...signature.parameters.map(checker.getTypeOfSymbol), signature.getReturnType()].forEach(follow);
    }
  }

  const module = checker.getSymbolAtLocation(program.getSourceFile(entry) as ts.SourceFile) as ts.Symbol;
  for (const exported of checker.getExportsOfModule(module)) {
    const symbol = checker.getAliasedSymbol(exported);
    const isType = (symbol.flags & ts.SymbolFlags.Type) !== 0;
    const type = isType ? checker.getDeclaredTypeOfSymbol(symbol) : checker.getTypeOfSymbol(symbol);
    lines.add(isType ? `export ${exported.name}` : `export ${exported.name}: ${textOf(type)}`);
    follow(type);
  }
  return [...lines].sort();
}
