import type { BindingName, ImportDeclaration, Node, SourceFile, Statement, ts } from "ts-morph";
import { evaluate, getKey, type ModuleContext } from "./evaluate.ts";
import { getTsMorph } from "../../workflow/delegate/ts-morph.ts";
import { getMember, once, oneOf, toObject, UNKNOWN, type Members, type Value } from "./values.ts";

/** Finds a module's variables by walking its scopes, which spares the cost of a type checker. */
export function createContext(source: SourceFile, file: string, load: ModuleContext["load"]): ModuleContext {
  const scopes = new Map<Node, Members>();
  const changed = findChangedNames(source);
  const context: ModuleContext = {
    file,
    load,
    lookUp(name, node) {
      for (let scope: Node | undefined = node; scope; scope = scope.getParent()) {
        const variables = scopes.get(scope) ?? getVariables(scope, context);
        scopes.set(scope, variables);
        const value = variables.get(name)?.();
        if (value) return changed.has(name) ? oneOf([value, UNKNOWN]) : value;
      }
      return UNKNOWN;
    },
  };
  return context;
}

function getVariables(scope: Node, context: ModuleContext): Members {
  const { Node } = getTsMorph();
  const variables: Members = new Map();
  if (Node.isParametered(scope)) {
    for (const parameter of scope.getParameters())
      bind(variables, parameter.getNameNode(), () => UNKNOWN, context);
  }
  if (Node.isStatemented(scope) && !Node.isParametered(scope)) {
    for (const statement of scope.getStatements()) declare(variables, statement, context);
  }
  return variables;
}

/** Adds the variables that a statement declares. */
export function declare(variables: Members, statement: Statement, context: ModuleContext): void {
  const { Node } = getTsMorph();
  if (Node.isVariableStatement(statement)) {
    for (const declaration of statement.getDeclarations()) {
      const getValue = once(() => evaluate(declaration.getInitializer(), context));
      bind(variables, declaration.getNameNode(), getValue, context);
    }
  } else if (Node.isFunctionDeclaration(statement)) {
    variables.set(
      statement.getName() ?? "default",
      once(() => evaluate(statement, context)),
    );
  } else if (Node.isEnumDeclaration(statement)) {
    const members = statement.getMembers().map((member) => {
      const key = getKey(member.getNameNode(), context) ?? "";
      return [key, once(() => evaluate(member.getInitializer(), context))] as const;
    });
    const value = toObject(new Map(members));
    variables.set(statement.getName(), () => value);
  } else if (Node.isImportDeclaration(statement) && !statement.isTypeOnly()) {
    declareImports(variables, statement, context);
  }
}

function declareImports(variables: Members, statement: ImportDeclaration, context: ModuleContext): void {
  const getModule = once(() => context.load(statement.getModuleSpecifierValue()));
  const [namespace, defaultImport] = [statement.getNamespaceImport(), statement.getDefaultImport()];
  if (namespace) variables.set(namespace.getText(), getModule);
  if (defaultImport) variables.set(defaultImport.getText(), () => getMember(getModule(), "default"));
  for (const named of statement.getNamedImports()) {
    variables.set(named.getAliasNode()?.getText() ?? named.getName(), () =>
      getMember(getModule(), named.getName()),
    );
  }
}

function bind(variables: Members, name: BindingName, getValue: () => Value, context: ModuleContext): void {
  const { Node } = getTsMorph();
  if (Node.isIdentifier(name)) {
    variables.set(name.getText(), getValue);
    return;
  }
  for (const [index, element] of name.getElements().entries()) {
    if (!Node.isBindingElement(element)) continue;
    const getElement = once(() => {
      if (element.getDotDotDotToken()) return UNKNOWN;
      const keyNode = element.getPropertyNameNode() ?? element.getNameNode();
      return getMember(
        getValue(),
        Node.isArrayBindingPattern(name) ? String(index) : getKey(keyNode, context),
      );
    });
    bind(variables, element.getNameNode(), getElement, context);
  }
}

/** Names that are assigned to, or whose members are, so that their first value may not last. */
function findChangedNames(source: SourceFile): Set<string> {
  const { ts } = getTsMorph();
  const names = new Set<string>();
  const pending: ts.Node[] = [source.compilerNode];
  for (let node = pending.pop(); node; node = pending.pop()) {
    let target = getChangedExpression(node);
    while (target && (ts.isPropertyAccessExpression(target) || ts.isElementAccessExpression(target)))
      target = target.expression;
    if (target && ts.isIdentifier(target)) names.add(target.text);
    node.forEachChild((child) => void pending.push(child));
  }
  return names;
}

function getChangedExpression(node: ts.Node): ts.Node | undefined {
  const { ts } = getTsMorph();
  if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression))
    return node.expression.name.text === "assign" ? node.arguments[0] : undefined;
  if (!ts.isBinaryExpression(node)) return undefined;
  const { kind } = node.operatorToken;
  return kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment
    ? node.left
    : undefined;
}
