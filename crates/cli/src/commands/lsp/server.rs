//! The conversation with the editor.

use std::error::Error;

use lsp_server::{Connection, ErrorCode, Message, Notification, Request, Response};
use lsp_types::{self as lsp, Uri};
use serde_json::{Value, from_value, json, to_value};

use super::documents::{Document, Documents};
use super::kinds::KINDS;
use super::names::path_of;
use super::query::Query;
use crate::failure::{Failure, Outcome};
use crate::output::printable;

pub struct Server<'a> {
    connection: &'a Connection,
    documents: Documents,
    takes_snippets: bool,
}

impl<'a> Server<'a> {
    pub fn start(connection: &'a Connection) -> Outcome<Self> {
        let (id, client) = connection.initialize_start()?;
        let capabilities = json!({
            "textDocumentSync": { "openClose": true, "change": 1, "save": true },
            "completionProvider": { "triggerCharacters": ["\"", ".", "(", "["] },
            "hoverProvider": true,
            "definitionProvider": true,
            "referencesProvider": true,
            "documentHighlightProvider": true,
            "documentSymbolProvider": true,
            "renameProvider": { "prepareProvider": true },
            "semanticTokensProvider": {
                "legend": { "tokenTypes": KINDS.map(|row| row.1), "tokenModifiers": [] },
                "full": true,
            },
        });
        let info = json!({ "name": "mobmind", "version": env!("CARGO_PKG_VERSION") });
        connection.initialize_finish(
            id,
            json!({ "capabilities": capabilities, "serverInfo": info }),
        )?;

        let can = |pointer| client["capabilities"].pointer(pointer) == Some(&Value::Bool(true));
        if can("/workspace/didChangeWatchedFiles/dynamicRegistration") {
            let watch = json!({ "registrations": [{
                "id": "brains",
                "method": "workspace/didChangeWatchedFiles",
                "registerOptions": { "watchers": [{ "globPattern": "**/*.toml" }] },
            }] });
            connection
                .sender
                .send(Request::new(0.into(), "client/registerCapability".into(), watch).into())?;
        }
        let folders = client["workspaceFolders"].as_array().into_iter().flatten();
        let roots = folders
            .map(|folder| &folder["uri"])
            .chain([&client["rootUri"]]);
        let folders = roots
            .filter_map(Value::as_str)
            .map(|uri| path_of(&uri.into()))
            .collect();
        Ok(Self {
            connection,
            documents: Documents {
                folders,
                ..Documents::default()
            },
            takes_snippets: can("/textDocument/completion/completionItem/snippetSupport"),
        })
    }

    pub fn serve(mut self) -> Outcome {
        let receiver = &self.connection.receiver;
        loop {
            // Checks wait until the editor has nothing more to say, so fast typing never queues them up.
            let waiting = receiver.try_recv().ok();
            if waiting.is_none() {
                self.publish_diagnostics()?;
            }
            match waiting.or_else(|| receiver.recv().ok()) {
                None => return Ok(()),
                Some(Message::Request(request)) if self.connection.handle_shutdown(&request)? => {
                    return Ok(());
                }
                Some(Message::Request(request)) => self.respond(request)?,
                Some(Message::Notification(note)) if note.method == "exit" => {
                    return Err(Failure::fault("the editor sent `exit` without `shutdown`"));
                }
                Some(Message::Notification(Notification { method, params })) => {
                    if let Err(error) = self.take_note(&method, params) {
                        errln!("{}", printable(&format!("{method}: {error}")));
                    }
                }
                Some(Message::Response(_)) => {}
            }
        }
    }

    fn respond(&self, Request { id, method, params }: Request) -> Outcome {
        let response = match self.answer(&method, params) {
            Ok(Some(result)) => Response::new_ok(id, result),
            Ok(None) => Response::new_err(
                id,
                ErrorCode::MethodNotFound as i32,
                format!("`{method}` is not supported"),
            ),
            Err(error) if error.is::<serde_json::Error>() => {
                Response::new_err(id, ErrorCode::InvalidParams as i32, error.to_string())
            }
            Err(error) => Response::new_err(id, ErrorCode::RequestFailed as i32, error.to_string()),
        };
        Ok(self.connection.sender.send(response.into())?)
    }

    /// None for an unknown method.
    fn answer(&self, method: &str, params: Value) -> Result<Option<Value>, Box<dyn Error>> {
        let query = || -> Result<_, Box<dyn Error>> {
            let document: lsp::TextDocumentIdentifier = from_value(params["textDocument"].clone())?;
            Ok(Query::new(&self.documents, &document.uri)?)
        };
        let cursor = || from_value::<lsp::Position>(params["position"].clone());
        let result = match method {
            "textDocument/completion" => {
                to_value(query()?.completions(cursor()?, self.takes_snippets))
            }
            "textDocument/hover" => to_value(query()?.hover(cursor()?)),
            "textDocument/definition" => to_value(query()?.definition(cursor()?)),
            "textDocument/references" => {
                let with_declaration = params["context"]["includeDeclaration"] == true;
                to_value(
                    query()?
                        .with_project()?
                        .references(cursor()?, with_declaration),
                )
            }
            "textDocument/documentHighlight" => {
                let query = query()?;
                let found = query
                    .own_references(cursor()?)
                    .map(|range| lsp::DocumentHighlight { range, kind: None });
                to_value(found.collect::<Vec<_>>())
            }
            "textDocument/prepareRename" => {
                let cursor = cursor()?;
                to_value(
                    query()?
                        .own_references(cursor)
                        .find(|range| (range.start..=range.end).contains(&cursor)),
                )
            }
            "textDocument/rename" => {
                let name: String = from_value(params["newName"].clone())?;
                to_value(query()?.with_project()?.rename(cursor()?, &name)?)
            }
            "textDocument/documentSymbol" => {
                let query = query()?;
                to_value(query.symbols(&query.analysis.outline()))
            }
            "textDocument/semanticTokens/full" => to_value(query()?.tokens()),
            _ => return Ok(None),
        };
        Ok(Some(result?))
    }

    fn take_note(&mut self, method: &str, params: Value) -> Result<(), Box<dyn Error>> {
        match method {
            "textDocument/didOpen" => {
                let lsp::DidOpenTextDocumentParams {
                    text_document: item,
                } = from_value(params)?;
                self.store(item.uri, item.version, item.text);
            }
            "textDocument/didChange" => {
                let lsp::DidChangeTextDocumentParams {
                    text_document,
                    mut content_changes,
                } = from_value(params)?;
                let Some(
                    lsp::TextDocumentContentChangeEvent::TextDocumentContentChangeWholeDocument(
                        whole,
                    ),
                ) = content_changes.pop()
                else {
                    return Err("the whole text was asked for".into());
                };
                self.store(
                    text_document.text_document_identifier.uri,
                    text_document.version,
                    whole.text,
                );
            }
            "textDocument/didClose" => {
                let lsp::DidCloseTextDocumentParams { text_document } = from_value(params)?;
                let path = path_of(&text_document.uri);
                self.documents.open.remove(&path);
                self.documents.note_change(&path);
                self.connection
                    .sender
                    .send(diagnostics(text_document.uri, None, Vec::new()))?;
            }
            // An editor that watches no files still gets a fresh look at the disk when it saves.
            "textDocument/didSave" | "workspace/didChangeWatchedFiles" => {
                self.documents
                    .open
                    .values_mut()
                    .for_each(|document| document.checked_with = None);
            }
            _ => {}
        }
        Ok(())
    }

    fn store(&mut self, uri: Uri, version: i32, text: String) {
        let path = path_of(&uri);
        self.documents.note_change(&path);
        self.documents.open.insert(
            path,
            Document {
                uri,
                version,
                text,
                checked_with: None,
            },
        );
    }

    fn publish_diagnostics(&mut self) -> Outcome {
        let open = self.documents.open.iter();
        let due: Vec<_> = open
            .filter(|(_, document)| document.checked_with.is_none())
            .map(|(path, _)| path.clone())
            .collect();
        for path in due {
            let Document { uri, version, .. } = &self.documents.open[&path];
            let query = Query::new(&self.documents, uri)?;
            self.connection.sender.send(diagnostics(
                uri.clone(),
                Some(*version),
                query.diagnostics(),
            ))?;
            let files = query.files;
            self.documents
                .open
                .entry(path)
                .and_modify(|document| document.checked_with = Some(files));
        }
        Ok(())
    }
}

fn diagnostics(uri: Uri, version: Option<i32>, diagnostics: Vec<lsp::Diagnostic>) -> Message {
    let params = lsp::PublishDiagnosticsParams {
        uri,
        version,
        diagnostics,
    };
    Notification::new("textDocument/publishDiagnostics".into(), params).into()
}
