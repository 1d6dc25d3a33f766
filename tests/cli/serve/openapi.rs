//! The OpenAPI document, against the routes.

use std::collections::BTreeSet;

use serde_json::Value;
use tempfile::TempDir;

use super::server::Server;
use super::{HOOK, bake};

fn items(list: &Value) -> impl Iterator<Item = &Value> {
    list.as_array().into_iter().flatten()
}

fn resolve<'a>(document: &'a Value, node: &'a Value) -> &'a Value {
    node["$ref"].as_str().map_or(node, |target| document.pointer(&target[1..]).unwrap())
}

/// Stricter than JSON Schema in one way: a property that the schema omits does not fit.
fn fits(document: &Value, schema: &Value, value: &Value) -> bool {
    let schema = resolve(document, schema);
    let fits = |schema, value| fits(document, schema, value);
    let kind = match value {
        Value::Null => "null",
        Value::Bool(_) => "boolean",
        Value::Number(_) => "integer",
        Value::String(_) => "string",
        Value::Array(_) => "array",
        Value::Object(_) => "object",
    };
    let any =
        |key, test: &dyn Fn(&Value) -> bool| schema.get(key).is_none_or(|l| items(l).any(test));
    let is_kind = |name: &Value| name == kind || name == "number" && kind == "integer";
    (is_kind(&schema["type"]) || any("type", &is_kind))
        && any("enum", &|choice| choice == value)
        && ["oneOf", "anyOf"].iter().all(|&key| {
            schema.get(key).is_none_or(|choices| items(choices).any(|choice| fits(choice, value)))
        })
        && items(&schema["required"]).all(|name| value.get(name.as_str().unwrap()).is_some())
        && schema.get("items").is_none_or(|item| items(value).all(|value| fits(item, value)))
        && schema.get("properties").zip(value.as_object()).is_none_or(|(known, object)| {
            object.iter().all(|(name, value)| known.get(name).is_some_and(|s| fits(s, value)))
        })
}

#[test]
fn the_documented_paths_are_the_routes() {
    let server = Server::start(&[]);
    let (document, missing) = (server.get("/openapi.json").answer(), server.get("/nowhere").json());
    let documented = document["paths"].as_object().unwrap().keys().map(String::as_str);
    let routes: BTreeSet<_> = items(&missing["routes"]).filter_map(Value::as_str).collect();
    assert_eq!(routes, documented.collect());
    assert!(fits(&document, &document["components"]["schemas"]["Error"], &missing));
}

#[test]
fn a_get_and_a_batch_document_the_fields_of_a_post() {
    let document = Server::start(&[]).get("/openapi.json").answer();
    let members = |schema: &str| -> BTreeSet<_> {
        let properties = &document["components"]["schemas"][schema]["properties"];
        properties.as_object().unwrap().keys().map(String::as_str).collect()
    };
    for (path, schema) in [("distance", "Query"), ("path", "Query"), ("field", "FieldQuery")] {
        let parameters = items(&document["paths"][format!("/v1/{path}")]["get"]["parameters"]);
        let names = parameters.filter_map(|it| resolve(&document, it)["name"].as_str());
        let names = names.chain((path == "distance").then_some("closest"));
        assert_eq!(members(schema), names.collect(), "{path}");
    }
    assert_eq!(&members("Query") - &members("Batch"), BTreeSet::from(["closest", "from", "to"]));
}

#[test]
fn documented_methods_answer_their_examples_and_others_are_refused() {
    let dir = TempDir::new().unwrap();
    let server = Server::start(&["--tables", &bake(&dir, HOOK)]);
    let document = server.get("/openapi.json").answer();
    for (path, operations) in document["paths"].as_object().unwrap() {
        for method in ["GET", "POST", "PUT", "DELETE"] {
            let Some(operation) = operations.get(method.to_lowercase()) else {
                server.connect().ask(method, &path.replace(['{', '}'], ""), "").fails(405, "");
                continue;
            };
            let mut target = format!("{path}?");
            for parameter in items(&operation["parameters"]).map(|p| resolve(&document, p)) {
                let name = parameter["name"].as_str().unwrap();
                match parameter["example"].as_str() {
                    Some(example) if parameter["in"] == "path" => {
                        target = target.replace(&format!("{{{name}}}"), example);
                    }
                    Some(example) => target += &format!("{name}={example}&"),
                    None => {}
                }
            }
            let body = operation.pointer("/requestBody/content/application~1json");
            assert!(body.is_none_or(|body| fits(&document, &body["schema"], &body["example"])));
            let body = body.map_or(String::new(), |body| body["example"].to_string());
            let reply = server.connect().ask(method, target.trim_end_matches(['?', '&']), &body);
            assert_eq!(reply.status, 200, "{method} {target}: {reply:?}");

            let content = &operation["responses"]["200"]["content"];
            let media = content.get(&reply.content_type).or(content.get("*/*"));
            let media = media.unwrap_or_else(|| panic!("{target} gives {}", reply.content_type));
            if reply.content_type == "application/json" {
                assert!(fits(&document, &media["schema"], &reply.json()), "{target}: {reply:?}");
            }
            if let Some(example) = media.get("example") {
                assert_eq!(&reply.json(), example, "{method} {target}");
            }
        }
    }
}
