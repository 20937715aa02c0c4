import { Text } from "react-native";
import ko from "../locales/ko.json";

export default function Orders() {
  return <Text>{ko.orders.empty}</Text>;
}
