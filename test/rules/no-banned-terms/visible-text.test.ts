import { describe, it } from "vitest";
import { lines } from "../../support/marked.ts";
import { createApp } from "./support.ts";

const { expectMarked } = createApp();
const check = (cases) => it.each(lines(cases))("%s", (marked) => expectMarked(marked));

describe("children", () => {
  check(`
    <Text>Join the «waitlist» today</Text>
    <>«Waitlist»</>
    <Text>{"«waitlist»"}</Text>
    <Text>{open ? "«waitlist»" : ready && ("«대기열»" as string)}</Text>
    <Text>{name ?? "«Waitlist»"}</Text>
    <Text>{"waitlist" in user && "Member"}</Text>
    <Text>{"Join the " + "«wait" + "list» " + name}</Text>
    <Text>{\`\${n} on the «waitlist» \${n > 1 ? "«waitlists»" : ""}\`}</Text>
    <Text>{["«Waitlist»", name].filter(Boolean).join(" ").toUpperCase()}</Text>
    <Text>{"waitlist".length} {origin}/waitlist</Text>
    <Text>{labels["waitlist"]} {getLabel("waitlist")}</Text>
    <Text>{pluralize(n, "One spot on the «waitlist»")}</Text>
    <Text>{Platform.select({ ios: "«waitlist»" })}</Text>
    <Query>{() => "«waitlist»"}</Query>
    <View>{/* waitlist */}<Waitlist waitlist /></View>
    <p>Run <code>waitlist</code><style>{".waitlist {}"}</style></p>
  `);
});

describe("text in pieces", () => {
  check(`
    <Text>«wait<Text style={bold}>list»</Text></Text>
    <p>«재현이 <b><i>완료</i></b>되었어요»</p>
    <p>«재현이<br />완료되었어요»</p>
    <p>«재현이 {/* why */}<Accent>완료되었어요»</Accent></p>
    <Text>«재현이{"\\n"}⏎  완료되었어요»</Text>
    <Text>«재현이&nbsp;완료되었어요»</Text>
    <p><b>waitlist</b>ed</p>
    <View><Text>wait</Text><Text>list</Text></View>
    <View><Text>재현이</Text><Text>완료되었어요</Text></View>
    <div><span>Join</span><span>«waitlist»</span></div>
    <Button><Badge>New</Badge>«Waitlist»</Button>
    <Text>wait{x}list 재현이 <Icon /> 완료되었어요</Text>
    <Text>{"«w\\u0061it\\x6cis\\u{74}»"}</Text>
    <Text>{"Join\\n«wait\\⏎list»"}</Text>
    <Text>😀 «${"대기열".normalize("NFD")}»${"에서".normalize("NFD")}</Text>
    <Text>İİ «wait&shy;list» «ｗａｉｔｌｉｓｔ»</Text>
    <Text>\r⏎  «재현이\r⏎  완료되었어요»\r⏎</Text>
  `);
});

describe("props", () => {
  check(`
    <input placeholder="«waitlist»" aria-label='«Wait&#108;ist»' title={"«waitlist»"} />
    <img alt="«Waitlist»" src="waitlist.png" id="waitlist" aria-labelledby="waitlist" />
    <Row emptyText="«waitlist»" accessibilityHint="«waitlist»" titleKey="waitlist" icon="waitlist" />
    <Row footer="«Waitlist»" error="The «waitlist» is full" header="waitlist" />
    <Row blurb="Join the «waitlist» now" extra="waitlist" other="«대기열»이 길어요" section="대기열" />
    <Row testID="Join the waitlist now" data-cy="재현이 완료되었어요" className={cn("a", "the waitlist row")} />
    <Row style={{ content: "Waitlist" }} analyticsLabel="Waitlist" sentry-label="Waitlist" />
    <Stack.Screen name="대기열 화면" options={({ route }) => ({ headerTitle: "«waitlist»" })} />
    <Picker items={[{ label: "«Waitlist»", value: "waitlist" }]} options={["«Waitlist»", "waitlist"]} />
    <Row className="대기열 화면" routeName="Join the waitlist" />
    <Tabs defaultValue="waitlist"><option value="Waitlist" /></Tabs>
    <><input type="submit" value="«Waitlist»" /><input type="hidden" value="Waitlist" /></>
    <Row {...{ title: "«waitlist»", id: "waitlist" }} onPress={() => navigate("Waitlist")} />
    <FormattedMessage id="waitlist" description="On the waitlist page" defaultMessage="«Waitlist»" />
    <Trans i18nKey="waitlist" defaults="<0>«Waitlist»</0> <waitlist>now</waitlist>" />
  `);
});

describe("calls", () => {
  check(`
    Alert.alert("«waitlist»", "«waitlist»", [{ text: "«waitlist»", onPress: () => go("waitlist") }])
    window.confirm("«waitlist»"); toast.error("«waitlist»", { id: "waitlist", description: "«waitlist»" })
    Toast.show({ type: "waitlist", text1: "«waitlist»" }); ToastAndroid.show("«대기열»", 0)
    toast.promise(save(), { loading: "«Waitlist»…" }); toast.dismiss("waitlist")
    navigation.setOptions({ title: "«waitlist»" })
    showLogOutAlert("«Waitlist» closed"); openDialog("waitlist"); setError("«Waitlist» closed")
    t("waitlist", "«waitlist»"); i18n.t("waitlist", { defaultValue: "«waitlist»", context: "Waitlist" })
    t("Join the «waitlist» today"); i18n.t("join «waitlist»"); $t("«대기열»에 등록"); t("«대기열»입니다"); t.rich("«Waitlist»!")
    t(isFull ? "The «waitlist» is full. Try later." : "waitlist.open"); <Trans i18nKey="Join the «waitlist»" />
    t("Waitlist.title"); t("waitlist:Sign up"); t("join_waitlist"); t("join-waitlist"); t("대기열.제목"); t("Waitlist")
    t(\`waitlist.\${key}\`); t(["대기열", "waitlist"])
    defineMessages({ a: { id: "waitlist", description: "The waitlist title", defaultMessage: "«waitlist»" } })
    t\`«waitlist»\`; sql\`select 1 from waitlist\`; gettext("«Waitlist»")
    z.string().min(1, "Name the «waitlist»"); z.enum(["Waitlist"])
    console.log("Your waitlist is full"); logger.warn({ message: "대기열이 길어요" }); this.log.info("대기열이 길어요")
    Sentry.captureMessage("대기열이 길어요"); trackEvent("Joined", { label: "Waitlist" })
    throw new Error("Your waitlist is full")
    reject(new ApiError({ message: "The waitlist is full" }))
    open("You are on the «waitlist»"); open("«대기열»이 길어요"); cancel("The waitlist was closed")
    db.query({ text: "Select from waitlist" }); find({ where: { title: "Waitlist" } })
    class A extends Error { constructor() { super("Your waitlist is full", { message: "Waitlist" }) } }
    navigate("대기열 화면", { title: "«Waitlist»", screen: "Waitlist" })
    React.createElement("p", { title: "«waitlist»", id: "waitlist" }, "«waitlist»")
    function useJoin() { const [error, setError] = useState(); setError("«Waitlist» closed"); return { error } }
    send({ subject: "Welcome to the «waitlist»" }); can({ subject: "Waitlist" })
    register("waitlist", { required: "Pick a «waitlist» first" })
    storage.getItem("waitlist"); text.includes("대기열이 길어요")
  `);
});

describe("values that travel", () => {
  check(`
    const a = "«waitlist»"; const b = a; <><Text>{a}</Text><Text>{b}</Text></>
    const title = "The waitlist is full"; console.log(title); if (x === title) go()
    let a; if (x) a = "«waitlist»"; else a += "«waitlist»"; Alert.alert(a)
    const a = "waitlist"; function A(a) { return <Text>{a}</Text> }
    const S = { a: "«waitlist»", b: "waitlist" } as const; <Text testID={S.b}>{S.a}</Text>
    const S = { a: { b: "«waitlist»" } }; const { a: { b } } = S; <Text>{b}</Text>
    const S = { waitlist: "«waitlist»" }; <Text>{S[status]}</Text>
    const TABS = [{ id: "waitlist", name: "«waitlist»" }]; TABS.map(({ id, name }) => <Tab key={id}>{name}</Tab>)
    const rows = []; rows.push("«waitlist»"); <Text>{rows.join()}</Text>
    enum Step { A = "«waitlist»", B = "waitlist" } <Text>{Step.A}</Text>
    function name(s) { switch (s) { case "waitlist": return "«waitlist»" } } <Text>{name(s)}</Text>
    const a = useMemo(() => "«waitlist»", []); <Text>{a}</Text>
    const [a, setA] = useState("«waitlist»"); setA("«waitlist»"); <Text>{a}</Text>
    const [tab, setTab] = useState("waitlist"); setTab("waitlist"); <Text>{tab === x}</Text>
    function say(what) { Alert.alert(what) } say("«waitlist»")
    const same = (x) => x; same("waitlist"); <Text>{same("a")}</Text>
    function A({ caption = "«waitlist»", mode = "waitlist" }) { return <Text id={mode}>{caption}</Text> }
    document.title = "«Waitlist»"; A.displayName = "Waitlist"
    let a = "waitlist"; a = [a]; a = { a }; let b = a; a = b;
  `);
});

describe("values that leave the file", () => {
  check(`
    export const metadata = { title: "«Waitlist»", slug: "waitlist" };
    export const MESSAGES = { full: "«Waitlist» full", short: "«대기열»" };
    export const getTitle = () => "«Waitlist»"; export const getRoute = () => "Waitlist";
    export const a = "The «waitlist» is full"; export const b = "«대기열»이 길어요";
    export const line = (n) => \`\${n} people on the «waitlist»\`;
    export const a = "waitlist"; export const b = "대기열"; export const c = "User Joined Waitlist";
    export const EVENTS = { a: "Joined the waitlist" }; export const LOG_MESSAGE = "Joined the waitlist";
    export const text = "SELECT * FROM waitlist"; export const row = "flex waitlist items-center";
    export const a = "[waitlist] could not load it"; export const titleKey = "waitlist";
    export const ERRORS = { a: "No waitlist was found" }; export const load = () => ({ error: "No waitlist was found" });
    export const ERRORS = { a: "Your «waitlist» is full" }; export const a = { target: "«대기열»에 계신 분이에요" };
    type A = "Join the waitlist"; const a = { "Join the waitlist": 1 };
  `);
});

describe("files", () => {
  it.each(["src/Join.test.tsx", "src/__tests__/Join.tsx", "e2e/join.tsx", "src/Join.stories.tsx"])(
    "passes over %s",
    (file) => expectMarked("render(<Text>waitlist</Text>)", { file }),
  );

  it("reads JSX in JavaScript, with ESLint's own parser", () =>
    expectMarked("<p title={`«waitlist» ${a} «waitlist»`}>\r\n«wait&#108;ist»</p>", { file: "src/a.jsx" }));

  it("takes the values of a locale module for copy", () =>
    expectMarked('export default { waitlist: { join: "«대기열»" } };', { file: "src/locales/ko.ts" }));

  it.each([
    [
      "src/i18n/en-US/join.ts",
      'export default { status: "«waitlist»", link: "«Waitlist»", to: "/waitlist" };',
    ],
    ["src/i18n/index.ts", 'export const namespaces = ["waitlist"], names = { a: "waitlist" };'],
    ["app/[lang]/dictionaries/en.ts", 'export default { tab: "«waitlist»" };'],
  ])("tells a language's messages from set-up code in %s", (file, marked) => expectMarked(marked, { file }));
});
